package org.cudabeans.toolchain.build;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.shadow.Shadow;
import org.cudabeans.toolchain.store.CacheKey;

/** Steers a build that is not ours through a shadow toolkit, by its environment alone. */
final class Steering {
  private static final Pattern ARCHITECTURE_FLAG =
      Pattern.compile("(-arch|--gpu-architecture)=(native|(sm|compute)_\\w+)");

  private final Shadow shadow;
  private final Ledger ledger;
  private final Map<String, String> environment;
  private final Map<String, String> overrides;
  private final String key;
  private final List<String> addedFlags;

  Steering(BuildRequest request, Compilers compilers, List<Path> buildFiles, boolean bridged)
      throws CudaException {
    shadow = request.shadow(compilers, bridged);
    ledger = ledger(request);
    HardCodedPaths hardCoded = new HardCodedPaths(buildFiles, request, compilers);
    overrides = hardCoded.overrides(shadow.root());

    Map<String, String> steering = new TreeMap<>();
    List<String> flags =
        new ArrayList<>(request.options().isDebug() ? List.of("-g", "-G") : List.of());
    Optional<List<String>> chosen =
        compilers.chosen().or(() -> Optional.of(compilers.present()).filter(any -> bridged));
    for (String flag : request.nvccFlags()) {
      Matcher architecture = ARCHITECTURE_FLAG.matcher(flag);
      if (architecture.matches()) {
        chosen =
            Optional.of(
                architecture.group(2).equals("native")
                    ? compilers.present()
                    : List.of(architecture.group(2)));
      } else {
        flags.add(flag);
      }
    }
    addedFlags = List.copyOf(flags);
    steering.put("CUDABEANS_NVCC_FLAGS", Shell.join(flags));
    steering.put(
        "CUDABEANS_ARCHITECTURES",
        chosen.map(list -> list.isEmpty() ? "default" : String.join(" ", list)).orElse(""));
    steering.put("CUDABEANS_DEFAULT_ARCHITECTURES", String.join(" ", compilers.present()));
    steering.put("CUDABEANS_LIBRARIES", Shell.join(request.settingsThere().libraryFlags()));
    List<Path> includes = request.settingsThere().includes();
    if (!includes.isEmpty()) {
      steering.put("CPATH", request.machine().prepended("CPATH", includes));
    }
    if (hardCoded.callsNvccDirectly(chosen.isPresent())) {
      // The real nvcc reads this variable, which is all that reaches it past our stand-in.
      flags.addAll(
          request.options().isEmulated() ? List.of("--no-compress", "-arch=sm_80") : List.of());
      steering.put(
          "NVCC_APPEND_FLAGS",
          (request.machine().variable("NVCC_APPEND_FLAGS").orElse("")
                  + " "
                  + String.join(" ", flags))
              .strip());
    }
    key =
        new CacheKey()
            .add(shadow.root())
            .add(steering)
            .add(overrides)
            .add(request.options().variant())
            .name();

    environment = new HashMap<>(compilers.environment(request.machine()));
    environment.putAll(shadow.environment(request.machine()));
    environment.putAll(steering);
    environment.put("CUDABEANS_LEDGER", ledger.folder().toString());
  }

  static Ledger ledger(BuildRequest request) throws CudaException {
    return new Ledger(request.disk(), request.cacheFolder().resolve("ledger"));
  }

  /** What every call of nvcc gets. */
  List<String> addedFlags() {
    return addedFlags;
  }

  Shadow shadow() {
    return shadow;
  }

  /** Differs whenever outputs made under one steering would be wrong for the other. */
  String key() {
    return key;
  }

  boolean isCurrent(Object command) throws CudaException {
    return ledger.isCurrent(key(command));
  }

  private String key(Object command) {
    return new CacheKey().add(key).add(command).name();
  }

  /** A step whose outputs are the same for a GPU and for emu=1, or are kept apart anyway. */
  Plan unrecorded(List<String> command, Path folder) {
    Map<String, String> variables = withMakeFlags("");
    variables.remove("CUDABEANS_LEDGER");
    return new Plan(command, folder, variables);
  }

  /**
   * The build itself, under the ledger.
   *
   * @param identity what tells this build from others of the same project
   * @param makeFlags for every make that it starts; B remakes everything
   */
  Plan recorded(
      Object identity,
      List<String> command,
      Path folder,
      String makeFlags,
      Map<String, String> more) {
    Map<String, String> variables = withMakeFlags(makeFlags);
    variables.putAll(more);
    return new Plan(shadow.inPlace(key(identity), command), folder, variables);
  }

  /** Variables in MAKEFLAGS win over a Makefile's, also when a script starts make. */
  private Map<String, String> withMakeFlags(String flags) {
    StringBuilder text = new StringBuilder(flags).append(" --");
    overrides.forEach(
        (name, value) ->
            text.append(' ')
                .append(name)
                .append('=')
                .append(value.replace("$", "$$").replaceAll("[\\\\\\s]", "\\\\$0")));
    Map<String, String> variables = new HashMap<>(environment);
    variables.put("MAKEFLAGS", text.toString());
    return variables;
  }
}
