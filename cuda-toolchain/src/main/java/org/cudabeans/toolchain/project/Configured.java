package org.cudabeans.toolchain.project;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.commands.NvccLists;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.template.NewProject;
import org.cudabeans.toolchain.toolkit.NvccPaths;

/** The settings that apply to one configuration, read once and already checked. */
public record Configured(Path folder, Map<Setting, String> values) {
  public Optional<String> text(Setting setting) {
    return Optional.ofNullable(values.get(setting));
  }

  public boolean flag(Setting setting, boolean unset) {
    return text(setting).map(value -> value.matches("(?i)true|yes|1")).orElse(unset);
  }

  public List<String> words(Setting setting) throws CudaException {
    return Shell.split(text(setting).orElse(""));
  }

  /** Relative to the project; ~ is the home folder. */
  public Optional<Path> path(Setting setting) {
    return text(setting).map(this::resolve);
  }

  private Path resolve(String path) {
    return folder.resolve(NewProject.folder(path, "")).normalize();
  }

  /** Such as sm_86, or the one word "native"; empty leaves it to the build. */
  public List<String> architectures() {
    return text(Setting.ARCHITECTURES).stream()
        .flatMap(
            list -> Stream.of(list.toLowerCase(Locale.ROOT).replace(".", "").split("[\\s,;]+")))
        .map(name -> Character.isDigit(name.charAt(0)) ? "sm_" + name : name)
        .toList();
  }

  /** What the settings add to every call of nvcc, libraries apart. */
  public List<String> nvccFlags() throws CudaException {
    List<String> flags = new ArrayList<>();
    text(Setting.STANDARD)
        .ifPresent(standard -> flags.add("-std=c++" + standard.substring(standard.length() - 2)));
    for (Path include : includes()) {
      flags.add("-I" + NvccLists.escape(include.toString()));
    }
    for (String define : words(Setting.DEFINES)) {
      flags.add("-D" + NvccLists.escape(define.replaceFirst("^-D", "")));
    }
    if (flag(Setting.SEPARABLE_COMPILATION, false)) {
      flags.add("-rdc=true");
    }
    flags.addAll(words(Setting.NVCC_FLAGS));
    return flags;
  }

  public List<Path> includes() throws CudaException {
    List<Path> folders = new ArrayList<>();
    for (String word : words(Setting.INCLUDES)) {
      Path include = resolve(word.replaceFirst("^-I", ""));
      Optional<String> problem = NvccPaths.folderProblem(include);
      if (problem.isPresent()) {
        throw new CudaException(problem.get());
      }
      folders.add(include);
    }
    return folders;
  }

  /** As arguments that nvcc and the linker both understand. */
  public List<String> libraryFlags() throws CudaException {
    List<String> flags = new ArrayList<>();
    for (String word : words(Setting.LIBRARIES)) {
      if (word.startsWith("-L")) {
        flags.add("-L" + resolve(word.substring(2)));
      } else if (word.startsWith("-")) {
        flags.add(word);
      } else {
        flags.add(
            word.contains("/") || word.matches(".*\\.(a|so)")
                ? resolve(word).toString()
                : "-l" + word);
      }
    }
    return flags;
  }
}
