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

  /** A kernel gets only the headers that it needs, so two that clash would fail only rare ones. */
  @Test
  void theDeviceHeadersCompileTogether() throws Exception {
    List<String> common =
        List.of(
            """
            contract integers floats halves memory warp thread builtins series packing fragments
            products asynchronous descriptor images texels textures details surfaces video"""
                .split("\\s+"));
    List<String> forThreads = List.of("checks", "debug");
    List<String> forWarps = List.of("vectors", "vector_memory", "gathers", "strides", "lanes");
    assertThat(
            Stream.of(common, forThreads, forWarps).flatMap(List::stream).map(name -> name + ".h"))
        .containsExactlyInAnyOrder(NATIVE.resolve("device").toFile().list());
    for (List<String> own : List.of(forThreads, forWarps)) {
      String options =
          "-fsyntax-only -Werror -Wno-psabi -DVECTOR_LANES=4 -DTHREADS=32 -DSEGMENT=32";
      List<String> command = new ArrayList<>(List.of(("gcc -x c /dev/null " + options).split(" ")));
      Stream.concat(common.stream(), own.stream())
          .forEach(name -> command.add("-include" + NATIVE.resolve("device/" + name + ".h")));
      Workbench.succeed(command);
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
