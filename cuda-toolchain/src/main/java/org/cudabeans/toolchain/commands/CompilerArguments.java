package org.cudabeans.toolchain.commands;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.project.ProjectFiles;

/** Reads the arguments of nvcc or gcc. */
public final class CompilerArguments {
  private static final int MAX_NESTED_FILES = 20;
  private static final Pattern ARCHITECTURE = Pattern.compile("(?:sm|compute)_(\\d{2,4})");
  private static final Pattern JOINED = Pattern.compile("(?s)(-isystem|-iquote|-I|-D|-U)=?(.+)");
  private static final Map<String, String> SHORT_NAMES =
      Map.ofEntries(
          Map.entry("--include-path", "-I"),
          Map.entry("--system-include", "-isystem"),
          Map.entry("-iquote", "-I"),
          Map.entry("--pre-include", "-include"),
          Map.entry("--define-macro", "-D"),
          Map.entry("--undefine-macro", "-U"),
          Map.entry("--std", "-std"),
          Map.entry("--x", "-x"),
          Map.entry("--compiler-options", "-Xcompiler"),
          Map.entry("--ptxas-options", "-Xptxas"),
          Map.entry("--options-file", "-optf"),
          Map.entry("--maxrregcount", "-maxrregcount"),
          Map.entry("--gpu-architecture", "-arch"),
          Map.entry("--gpu-code", "-arch"),
          Map.entry("-code", "-arch"),
          Map.entry("--generate-code", "-arch"),
          Map.entry("-gencode", "-arch"),
          Map.entry("--relocatable-device-code", "-rdc"),
          Map.entry("--device-c", "-dc"),
          Map.entry("--device-debug", "-G"),
          Map.entry("--output-file", "-o"),
          Map.entry("--compiler-bindir", "-ccbin"),
          Map.entry("--linker-options", "-Xlinker"));
  private static final Pattern TAKES_VALUE =
      Pattern.compile(
          "-(I|D|U|L|l|o|x|isystem|include|std|Xcompiler|Xptxas|Xlinker|Xcudafe|optf|maxrregcount|arch|rdc|ccbin|M[FTQ]|t|-threads|-keep-dir|odir)");
  private static final Pattern KEPT_SWITCH =
      Pattern.compile(
          "-G|-O[0-3]|--?(use_fast_math|(expt-)?extended-lambda|expt-relaxed-constexpr|(ftz|fmad|prec-div|prec-sqrt|default-stream)=[\\w-]+)");
  private static final Pattern KEPT_FOR_HOST =
      Pattern.compile(
          "-W(?!error|[lap],)[\\w=+-]+|-fopenmp|-f(no-)?(exceptions|rtti|(un)?signed-char)|-m(arch=|avx|sse|fma|bmi)[\\w.-]*|-pthread");

  private final Path folder;
  private final List<Path> sources = new ArrayList<>();
  private final List<String> flags = new ArrayList<>();
  private final SortedSet<Integer> architectures = new TreeSet<>();
  private String language = "";
  private int filesRead;

  private CompilerArguments(Path folder) {
    this.folder = folder;
  }

  /** One command for each source among {@code arguments}, given to nvcc or else to gcc. */
  public static List<UnitCommand> read(List<String> arguments, Path folder, boolean nvcc) {
    CompilerArguments read = new CompilerArguments(folder);
    read.readAll(arguments, nvcc);
    return read.sources.stream()
        .map(
            source ->
                new UnitCommand(
                    source,
                    read.language.isEmpty()
                        ? ProjectFiles.isCuda(source)
                        : read.language.startsWith("cu"),
                    List.copyOf(read.flags),
                    List.copyOf(read.architectures)))
        .toList();
  }

  private void readAll(List<String> arguments, boolean nvcc) {
    Iterator<String> words = arguments.stream().filter(word -> word.indexOf('\0') < 0).iterator();
    while (words.hasNext()) {
      String word = words.next();
      String[] parts = word.split("=", 2);
      String option = SHORT_NAMES.getOrDefault(parts[0], parts[0]);
      Matcher joined = JOINED.matcher(word);
      if (TAKES_VALUE.matcher(option).matches()) {
        take(option, parts.length == 2 ? parts[1] : words.hasNext() ? words.next() : "", nvcc);
      } else if (joined.matches()) {
        take(SHORT_NAMES.getOrDefault(joined.group(1), joined.group(1)), joined.group(2), nvcc);
      } else if (word.startsWith("@")) {
        take("-optf", word.substring(1), nvcc);
      } else if (option.equals("-dc")) {
        flags.add("-rdc=true");
      } else if (KEPT_SWITCH.matcher(option.equals("-G") ? option : word).matches()) {
        flags.add(option.equals("-G") ? option : word);
      } else if (KEPT_FOR_HOST.matcher(word).matches() && !word.contains("deprecated-gpu")) {
        flags.add("-Xcompiler=" + word);
      } else if (!word.startsWith("-") && ProjectFiles.isUnit(Path.of(word))) {
        sources.add(folder.resolve(word).normalize());
      }
    }
  }

  private void take(String option, String value, boolean nvcc) {
    List<String> items = nvcc ? NvccLists.split(value) : List.of(value);
    switch (option) {
      case "-I", "-isystem", "-include" ->
          items.forEach(item -> flags.add(option + "=" + NvccLists.escape(path(option, item))));
      case "-D", "-U" -> items.forEach(item -> flags.add(option + NvccLists.escape(item)));
      case "-std" -> flags.add("-std=" + value.replace("gnu", "c"));
      case "-rdc", "-maxrregcount", "-Xptxas" -> flags.add(option + "=" + value);
      case "-x" -> language = value;
      case "-arch" ->
          ARCHITECTURE
              .matcher(value)
              .results()
              .forEach(found -> architectures.add(Integer.valueOf(found.group(1))));
      case "-Xcompiler" -> items.forEach(item -> readAll(words(item), false));
      case "-optf" ->
          items.stream()
              .filter(file -> ++filesRead <= MAX_NESTED_FILES)
              .forEach(
                  file ->
                      readAll(words(ProjectFiles.text(folder.resolve(file).normalize())), nvcc));
      default -> {}
    }
  }

  /** A header to pre-include may be one that is found on the include path. */
  private String path(String option, String name) {
    Path path = folder.resolve(name).normalize();
    return option.equals("-include") && !Files.exists(path) ? name : path.toString();
  }

  /** Text that a shell would refuse gives no words. */
  public static List<String> words(String text) {
    try {
      return Shell.split(text);
    } catch (CudaException unbalanced) {
      return List.of();
    }
  }
}
