package org.cudabeans.toolchain.host;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.cudabeans.toolchain.plan.Plan;

/** The computer as this user sees it: environment variables, programs and per-user folders. */
public record Machine(Platform platform, Map<String, String> environment) {
  public Machine {
    // Windows spells the same variable Path and PATH.
    Map<String, String> copy =
        platform == Platform.WINDOWS
            ? new TreeMap<>(String.CASE_INSENSITIVE_ORDER)
            : new TreeMap<>();
    copy.putAll(environment);
    environment = Collections.unmodifiableMap(copy);
  }

  public static Machine current() {
    return new Machine(Platform.current(), System.getenv());
  }

  /** An empty variable counts as unset. */
  public Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name)).filter(value -> !value.isBlank());
  }

  /** The absolute paths in a variable such as PATH. Relative ones would reach into projects. */
  public List<Path> paths(String name) {
    List<Path> paths = new ArrayList<>();
    for (String entry : entries(name)) {
      File file = new File(platform == Platform.WINDOWS ? entry.replace("\"", "") : entry);
      try {
        if (file.isAbsolute()) {
          paths.add(file.toPath());
        }
      } catch (InvalidPathException unusable) {
        // An entry that this system cannot spell names no folder.
      }
    }
    return paths;
  }

  /** The value of a variable such as PATH with {@code folders} in front and no empty entry. */
  public String prepended(String name, List<Path> folders) {
    Set<String> all = new LinkedHashSet<>();
    for (Path folder : folders) {
      all.add(folder.toString());
    }
    all.addAll(entries(name));
    return String.join(platform.pathSeparator(), all);
  }

  private List<String> entries(String name) {
    List<String> entries =
        new ArrayList<>(List.of(variable(name).orElse("").split(platform.pathSeparator(), -1)));
    entries.removeAll(List.of(""));
    return entries;
  }

  /** Finds a program as a shell would. */
  public Optional<Path> program(String name) {
    return program(name, paths("PATH"));
  }

  public Optional<Path> program(String name, List<Path> folders) {
    for (Path folder : folders) {
      Path file = folder.resolve(platform.programFileName(name));
      if (Files.isRegularFile(file) && Files.isExecutable(file)) {
        return Optional.of(file);
      }
    }
    return Optional.empty();
  }

  /** Where system folders such as usr/local are looked for. */
  public Path systemRoot() {
    return folder("CUDABEANS_SYSROOT", Path.of("/").toAbsolutePath());
  }

  public Path home() {
    return folder("HOME", Path.of(System.getProperty("user.home")));
  }

  public Path cacheFolder() {
    return folder("XDG_CACHE_HOME", home().resolve(".cache")).resolve("cudabeans");
  }

  public Path settingsFolder() {
    return folder("XDG_CONFIG_HOME", home().resolve(".config")).resolve("cudabeans");
  }

  public Path dataFolder() {
    return folder("XDG_DATA_HOME", home().resolve(".local/share")).resolve("cudabeans");
  }

  private Path folder(String name, Path otherwise) {
    return variable(name).map(Path::of).filter(Path::isAbsolute).orElse(otherwise);
  }

  /** The whole environment of a process that executes {@code plan}. */
  public Map<String, String> environmentFor(Plan plan) {
    Map<String, String> whole = new HashMap<>(environment);
    whole.putAll(plan.environment());
    return whole;
  }

  /** For a process with no input, whose output nobody sees. */
  public ProcessBuilder silentProcessBuilder(Plan plan) {
    ProcessBuilder.Redirect nowhere = ProcessBuilder.Redirect.DISCARD;
    return processBuilder(plan)
        .redirectInput(nowhere.file())
        .redirectOutput(nowhere)
        .redirectError(nowhere);
  }

  public ProcessBuilder processBuilder(Plan plan) {
    ProcessBuilder builder = new ProcessBuilder(plan.arguments()).directory(plan.folder().toFile());
    builder.environment().clear();
    builder.environment().putAll(environmentFor(plan));
    return builder;
  }
}
