package org.cudabeans.toolchain.build;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.commands.DryRun;
import org.cudabeans.toolchain.commands.UnitCommand;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.project.ClassicSdk;
import org.cudabeans.toolchain.project.MakefileText;
import org.cudabeans.toolchain.project.ProjectFiles;
import org.cudabeans.toolchain.project.Setting;
import org.cudabeans.toolchain.store.Folders;

/** Builds with a project's own Makefile, or with the commands that its user gave. */
record MakeBuild(BuildRequest request, Optional<ClassicSdk> sdk) implements BuildSystem {
  private static final String MAKEFILES = "{GNUmakefile,makefile,Makefile,*.mk}";

  /** The SDK's libraries are built once, where its Makefiles expect them. */
  @Override
  public List<Plan> configure(Compilers compilers) throws CudaException {
    if (sdk.isEmpty()) {
      return List.of();
    }
    request
        .notices()
        .accept(
            "Bridging the classic SDK to CUDA "
                + compilers.toolkit().release()
                + ": its architectures and -deviceemu are replaced, and cufft.h, cudaThreadSynchronize, cudaThreadExit and the removed fields of cudaDeviceProp are supplied where they are missing.");
    MakefileText makefile = MakefileText.read(ProjectFiles.makefile(folder()).orElseThrow());
    List<Plan> plans = new ArrayList<>();
    Path common = sdk.get().common();
    Steering steering = steering(compilers);
    for (Map.Entry<String, Path> library :
        new TreeMap<>(Map.of("cutil", common, "shrutil", sdk.get().shared())).entrySet()) {
      String name = library.getKey();
      Path source = library.getValue();
      String archive =
          "lib" + name + (request.options().isDebug() ? "{,_x86_64}D.a" : "{,_x86_64}.a");
      Path libraries = (name.equals("cutil") ? Folders.parent(source) : source).resolve("lib");
      boolean built = !request.disk().list(request.there(libraries), archive).isEmpty();
      boolean omitted =
          makefile.words("OMIT_" + name.toUpperCase(Locale.ROOT) + "_LIB").contains("1");
      if (!built && !omitted && ProjectFiles.makefile(source).isPresent()) {
        request.notices().accept("Building the SDK's lib" + name + " first.");
        plans.add(
            steering.unrecorded(
                List.of(request.make().toString(), "dbg=" + (request.options().isDebug() ? 1 : 0)),
                request.there(source)));
      }
    }
    return plans;
  }

  @Override
  public List<Plan> build(Compilers compilers) throws CudaException {
    Steering steering = steering(compilers);
    List<String> command = command();
    boolean current = steering.isCurrent(command);
    if (!current) {
      Steering.ledger(request).restart();
    }
    boolean plainMake = request.settings().text(Setting.BUILD_COMMAND).isEmpty();
    Map<String, String> more = plainMake ? Map.of("CUDABEANS_MAKE", command.get(0)) : Map.of();
    return List.of(
        steering.recorded(command, command, request.there(folder()), current ? "" : "B", more));
  }

  /** A command of the user's own might do anything, so only plain make is asked. */
  @Override
  public List<UnitCommand> commands(Compilers compilers) throws CudaException {
    if (ProjectFiles.makefile(folder()).isEmpty()) {
      return List.of();
    }
    List<String> command = make();
    command.addAll(List.of("--dry-run", "--always-make", "--keep-going", "--print-directory"));
    Steering steering = steering(compilers);
    return DryRun.commands(
        CommandSearch.output(steering.unrecorded(command, folder()), request),
        folder(),
        steering.addedFlags());
  }

  private List<String> command() throws CudaException {
    Optional<String> own = request.settings().text(Setting.BUILD_COMMAND);
    if (own.isPresent()) {
      return List.of("sh", "-c", own.get());
    }
    List<String> command = make();
    // A program that the default goal leaves out may still have a rule of its own.
    request
        .program()
        .filter(name -> !name.startsWith("-") && !name.contains("=") && hasRule(name))
        .ifPresent(command::add);
    return command;
  }

  private List<String> make() throws CudaException {
    List<String> command = new ArrayList<>(List.of(request.make().toString()));
    if (request.options().isDebug()) {
      command.add("dbg=1");
    }
    if (sdk.isPresent() && request.options().isEmulated()) {
      command.add("emu=1");
    }
    return command;
  }

  private boolean hasRule(String target) {
    return ProjectFiles.makefile(folder()).map(MakefileText::read).stream()
        .flatMap(
            text ->
                Stream.concat(Stream.of(text), text.includes().stream().map(MakefileText::read)))
        .anyMatch(text -> text.hasRule(target));
  }

  @Override
  public List<Plan> clean() throws CudaException {
    Optional<String> own = request.settings().text(Setting.CLEAN_COMMAND);
    List<Path> outputs = Steering.ledger(request).outputs("");
    List<Plan> plans = new ArrayList<>();
    Path place = request.there(folder());
    if (own.isPresent()) {
      plans.add(new Plan(List.of("sh", "-c", own.get()), place, Map.of()));
    } else if (sdk.isPresent()) {
      request
          .notices()
          .accept(
              "The SDK's own clean deletes every file with # or ~ in its path, so only the last build's outputs are removed.");
    } else if (hasRule("clean")) {
      List<String> command = make();
      command.add("clean");
      plans.add(new Plan(command, place, Map.of()));
    }
    // Last, since many a clean rule fails on a file that is already gone.
    for (int from = 0; from < outputs.size(); from += 500) {
      Stream<String> some = outputs.stream().skip(from).limit(500).map(Path::toString);
      plans.add(new Plan(Stream.concat(Stream.of("rm", "-f"), some).toList(), place, Map.of()));
    }
    return plans;
  }

  @Override
  public Map<String, Path> programs() throws CudaException {
    List<Path> linked = Steering.ledger(request).programs();
    Map<String, Long> uses =
        linked.stream().collect(Collectors.groupingBy(MakeBuild::name, Collectors.counting()));
    Map<String, Path> programs = new TreeMap<>();
    for (Path program : linked) {
      programs.put(
          uses.getOrDefault(name(program), 0L) == 1
              ? name(program)
              : request.there(folder()).relativize(program).toString(),
          program);
    }
    return programs;
  }

  private static String name(Path program) {
    return program.getFileName().toString().replaceFirst("\\.emu$", "");
  }

  @Override
  public boolean isBuilt(Path program, Compilers compilers) throws CudaException {
    return steering(compilers).isCurrent(command())
        && (Steering.ledger(request).wasMadeSinceRestart(program)
            || request.disk().isScript(program));
  }

  private Steering steering(Compilers compilers) throws CudaException {
    List<Path> buildFiles = new ArrayList<>(ProjectFiles.makefile(folder()).stream().toList());
    // Only a build that starts other makes reads the Makefiles below it.
    if (buildFiles.stream()
        .map(ProjectFiles::text)
        .allMatch(text -> text.matches("(?s).*(MAKE[)}]|\\bmake\\b).*"))) {
      Stream.of("*/", "*/*/")
          .forEach(level -> buildFiles.addAll(Folders.expand(folder(), level + MAKEFILES)));
    }
    return new Steering(request, compilers, buildFiles, sdk.isPresent());
  }

  private Path folder() {
    return request.settings().path(Setting.BUILD_FOLDER).orElse(request.folder());
  }
}
