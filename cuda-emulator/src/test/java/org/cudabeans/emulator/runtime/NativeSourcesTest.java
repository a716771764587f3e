package org.cudabeans.emulator.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.cudabeans.emulator.Workbench;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NativeSourcesTest {
  private static final Path NATIVE = Path.of("src/main/native");

  @Test
  void everyFileIsListed() throws IOException {
    try (Stream<Path> files = Files.walk(NATIVE)) {
      List<String> found =
          files
              .filter(Files::isRegularFile)
              .map(file -> NATIVE.relativize(file).toString())
              .filter(name -> !name.equals("sources.txt"))
              .toList();
      assertThat(Files.readAllLines(NATIVE.resolve("sources.txt")))
          .containsExactlyInAnyOrderElementsOf(found);
    }
  }

  /** The product compiles a folder at a time, which would hide a missing include. */
  @Test
  void eachFileCompilesAloneWithoutWarnings(@TempDir Path folder) throws Exception {
    Path include = Workbench.includeFolder();
    Map<String, String> sources = new TreeMap<>(NativeSources.shipped());
    sources.putAll(ToolkitHeaders.among(List.of(include)).generatedSources());
    List<String> command =
        new ArrayList<>(
            List.of(
                "g++",
                "-fsyntax-only",
                "-Wall",
                "-Wextra",
                "-Werror",
                "-I" + folder,
                "-isystem",
                include.toString()));
    command.addAll(RuntimeBuild.FLAGS);
    for (Map.Entry<String, String> source : sources.entrySet()) {
      Path file = folder.resolve(source.getKey());
      Files.createDirectories(file.getParent());
      Files.writeString(file, source.getValue());
      if (source.getKey().endsWith(".cpp")) {
        command.add(file.toString());
      }
    }
    Workbench.succeed(command);
  }
}
