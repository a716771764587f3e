package org.cudabeans.toolchain.toolkit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.store.CacheKey;
import org.cudabeans.toolchain.store.Folders;

/** Finds the C++ compilers of a machine. */
final class HostCompilers {

  private static final Pattern CCBIN_FLAG =
      Pattern.compile("(?:-ccbin|--compiler-bindir)[= ]+(\\S+)");

  private final Machine machine;
  private final ToolAnswers answers;

  HostCompilers(Machine machine, ToolAnswers answers) {
    this.machine = machine;
    this.answers = answers;
  }

  /** What the user told nvcc to use, then the default g++. */
  List<Path> defaults() {
    List<String> names = new ArrayList<>();
    machine.variable("NVCC_CCBIN").ifPresent(names::add);
    machine
        .variable("NVCC_PREPEND_FLAGS")
        .map(CCBIN_FLAG::matcher)
        .filter(Matcher::find)
        .ifPresent(found -> names.add(found.group(1)));
    names.add("g++");
    return names.stream().flatMap(name -> machine.program(name).stream()).toList();
  }

  /** The defaults, then every other g++ with the newest first, then clang++. */
  List<Path> candidates(Path nvccFolder) {
    List<Path> found = new ArrayList<>(defaults());
    List<Path> path = machine.paths("PATH");
    path.forEach(folder -> found.addAll(Folders.expand(folder, "g++-[0-9]*")));
    found.addAll(Folders.expand(machine.systemRoot(), "opt/rh/*toolset-*/root/usr/bin/g++"));
    // conda and Debian ship an accepted compiler beside nvcc.
    found.addAll(Folders.expand(nvccFolder, "{g++,*-conda-linux-gnu-g++}"));
    path.forEach(folder -> found.addAll(Folders.expand(folder, "{clang++,clang++-[0-9]*}")));
    return found.stream().filter(Files::isExecutable).distinct().toList();
  }

  /** Empty if the program is no working C++ compiler. Its macros say what its name may not. */
  Optional<HostCompiler> identify(Path program) throws CudaException {
    String macros =
        answers
            .remembered(
                new CacheKey().addFile(program),
                List.of(program.toString(), "-dM", "-E", "-x", "c++", "/dev/null"))
            .output();
    return identify(program, macros);
  }

  static Optional<HostCompiler> identify(Path program, String macros) {
    return version(macros, "__clang_major__", "__clang_minor__", "__clang_patchlevel__")
        .map(version -> new HostCompiler(program, HostCompiler.Family.CLANG, version))
        .or(
            () ->
                version(macros, "__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__")
                    .map(version -> new HostCompiler(program, HostCompiler.Family.GCC, version)));
  }

  private static Optional<String> version(String macros, String... names) {
    List<String> numbers = new ArrayList<>();
    for (String name : names) {
      Matcher found = Pattern.compile("#define " + name + " (\\d{1,4})\\b").matcher(macros);
      if (!found.find()) {
        return Optional.empty();
      }
      numbers.add(found.group(1));
    }
    return Optional.of(String.join(".", numbers));
  }
}
