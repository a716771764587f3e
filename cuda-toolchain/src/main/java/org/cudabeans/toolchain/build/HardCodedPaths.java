package org.cudabeans.toolchain.build;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.advice.FixableException;
import org.cudabeans.toolchain.advice.Remedy;
import org.cudabeans.toolchain.project.MakefileText;
import org.cudabeans.toolchain.project.Setting;
import org.cudabeans.toolchain.toolkit.ToolChoice;
import org.cudabeans.toolchain.toolkit.Toolkit;

/** Finds where a project's build files name a toolkit by its full path, and what can be done. */
final class HardCodedPaths {
  private static final Pattern LITERAL_NVCC =
      Pattern.compile("(?<![^\\s=\"'(;&@-])/[\\w./+-]*/nvcc(?![\\w./-])");
  private static final Pattern ARCHITECTURE = Pattern.compile("arch=compute_(\\d{2,4})");
  private static final int MAX_FILES = 500;

  private record Mention(Path file, MakefileText.Line line, String nvcc) {}

  private final BuildRequest request;
  private final Compilers compilers;
  private final List<MakefileText> files = new ArrayList<>();
  private final Map<String, MakefileText.Assignment> variables = new TreeMap<>();
  private final Map<String, String> nvccByVariable = new HashMap<>();

  HardCodedPaths(List<Path> buildFiles, BuildRequest request, Compilers compilers) {
    this.request = request;
    this.compilers = compilers;
    Set<Path> seen = new HashSet<>();
    Deque<Path> pending = new ArrayDeque<>(buildFiles);
    while (!pending.isEmpty() && files.size() < MAX_FILES) {
      Path file = pending.remove();
      if (seen.add(file)) {
        MakefileText text = MakefileText.read(file);
        files.add(text);
        pending.addAll(text.includes());
      }
    }
    findVariables();
  }

  /** Those that hold the path of nvcc, of its folder or of its toolkit. */
  private void findVariables() {
    String all =
        lines()
            .map(MakefileText.Line::text)
            .filter(text -> text.contains("/nvcc"))
            .collect(Collectors.joining("\n"))
            .replace('{', '(')
            .replace('}', ')');
    for (MakefileText file : files) {
      for (MakefileText.Assignment assignment : file.assignments()) {
        String path = assignment.value().replace("\"", "").split("\\s", 2)[0];
        if (!path.startsWith("/")
            || assignment.operator().equals("+=")
            || variables.containsKey(assignment.name())) {
          continue;
        }
        Stream.of("", "/nvcc", "/bin/nvcc")
            .filter(
                rest ->
                    rest.isEmpty()
                        ? path.endsWith("/nvcc")
                        : all.contains("$(" + assignment.name() + ")" + rest))
            .findFirst()
            .ifPresent(
                rest -> {
                  variables.put(assignment.name(), assignment);
                  nvccByVariable.put(assignment.name(), path + rest);
                });
      }
    }
  }

  /** Values for make that point those variables at the shadow toolkit. */
  Map<String, String> overrides(Path shadowRoot) throws CudaException {
    Map<String, String> overrides = new TreeMap<>();
    for (MakefileText.Assignment assignment : variables.values()) {
      String name = assignment.name();
      String nvcc = Objects.requireNonNull(nvccByVariable.get(name));
      // A ?= only gives a default, which the chosen collection is entitled to replace.
      if (assignment.operator().equals("?=") || !isPinned(nvcc)) {
        String[] value = assignment.value().replace("\"", "").split("(?=\\s)", 2);
        String inShadow =
            "/bin/nvcc".substring(0, "/bin/nvcc".length() - (nvcc.length() - value[0].length()));
        overrides.put(name, shadowRoot + inShadow + (value.length > 1 ? value[1] : ""));
      }
    }
    return overrides;
  }

  /**
   * Whether a command calls the collection's own nvcc by its full path, past the shadow toolkit.
   * Fails, and offers the edit, where such a call cannot be made to work.
   */
  boolean callsNvccDirectly(boolean architecturesChosen) throws CudaException {
    boolean direct = false;
    for (Mention mention : mentions()) {
      if (isPinned(mention.nvcc())) {
        continue;
      }
      if (!isOurs(mention.nvcc())) {
        throw refusal(
            mention,
            request.disk().exists(Path.of(mention.nvcc()))
                ? "which is not the toolkit that was chosen"
                : "which does not exist"
                    + request.site().host().map(host -> " on " + host).orElse(" here"));
      }
      if (architecturesChosen || hasDeadArchitecture()) {
        throw refusal(mention, "so its architectures cannot be changed from outside");
      }
      direct = true;
    }
    return direct;
  }

  private List<Mention> mentions() {
    Set<MakefileText.Line> overridden =
        files.stream()
            .flatMap(file -> file.assignments().stream())
            .filter(assignment -> variables.containsKey(assignment.name()))
            .map(MakefileText.Assignment::line)
            .collect(Collectors.toSet());
    List<Mention> mentions = new ArrayList<>();
    for (MakefileText file : files) {
      for (MakefileText.Line line : file.lines()) {
        Matcher found = LITERAL_NVCC.matcher(line.text());
        // A line that only tests for the file, or echoes its name, does not call it.
        boolean asks =
            line.text().matches("(?is).*(wildcard|exists|echo|test -|\\[ -|find_program).*");
        if (line.text().contains("/nvcc") && !asks && !overridden.contains(line) && found.find()) {
          mentions.add(new Mention(file.file(), line, found.group()));
        }
      }
    }
    return mentions;
  }

  /** For a GPU, a build that names another installed toolkit is taken to mean it. */
  private boolean isPinned(String nvcc) throws CudaException {
    boolean userChose =
        !request.options().tools().equals(ToolChoice.DEFAULT)
            || request
                .settings()
                .text(Setting.TOOL_COLLECTION)
                .or(() -> request.settings().text(Setting.NVCC))
                .isPresent();
    return !request.options().isEmulated()
        && !userChose
        && request.disk().isProgram(Path.of(nvcc))
        && !isOurs(nvcc);
  }

  private boolean isOurs(String nvcc) throws CudaException {
    Toolkit toolkit = compilers.toolkit();
    return request.disk().isSameFile(Path.of(nvcc), toolkit.binFolder().resolve("nvcc"))
        || request.disk().isSameFile(Path.of(nvcc), toolkit.nvcc());
  }

  private boolean hasDeadArchitecture() {
    return lines()
        .flatMap(line -> ARCHITECTURE.matcher(line.text()).results())
        .anyMatch(
            found ->
                !compilers.toolkit().architectures().contains(Integer.valueOf(found.group(1))));
  }

  private Stream<MakefileText.Line> lines() {
    return files.stream().flatMap(file -> file.lines().stream());
  }

  private static FixableException refusal(Mention mention, String why) {
    return new FixableException(
        "%s:%s: error: this line calls %s by its full path, %s. Replace that path with plain nvcc."
            .formatted(mention.file(), mention.line().number(), mention.nvcc(), why),
        new Remedy.ReplaceText(mention.file(), mention.line().number(), mention.nvcc(), "nvcc"));
  }
}
