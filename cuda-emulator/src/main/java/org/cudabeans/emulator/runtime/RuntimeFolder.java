package org.cudabeans.emulator.runtime;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.cudabeans.emulator.EmulatorException;
import org.cudabeans.emulator.RuntimeRequest;

/** The folder in the cache that holds the runtime for one toolkit and one host compiler. */
public final class RuntimeFolder {
  private static final String LIBRARY = "libcudabeans-runtime.so";
  private static final int KEY_BYTES = 10;

  /** A file lock keeps other processes out, but not other threads. */
  private static final Object BUILDING = new Object();

  private final RuntimeRequest request;
  private final ToolkitHeaders headers;
  private final Map<String, String> sources = new TreeMap<>(NativeSources.shipped());
  private final Path folder;

  private RuntimeFolder(RuntimeRequest request) throws IOException, EmulatorException {
    this.request = request;
    headers = ToolkitHeaders.among(request.cudaIncludeFolders());
    folder = request.cacheFolder().toAbsolutePath().normalize().resolve("runtime-" + key());
  }

  /** Returns the library, after building it if need be. */
  public static Path prepare(RuntimeRequest request, Consumer<String> progress)
      throws EmulatorException {
    if (!Files.isExecutable(request.hostCompiler())) {
      throw new EmulatorException(
          "The emulator needs a C++ compiler, and "
              + request.hostCompiler()
              + " is not there; install g++.");
    }
    try {
      return new RuntimeFolder(request).library(progress);
    } catch (IOException e) {
      throw new EmulatorException(
          "The emulator's runtime could not be built in "
              + request.cacheFolder()
              + ": "
              + e.getMessage(),
          e);
    }
  }

  private Path library(Consumer<String> progress) throws IOException, EmulatorException {
    Path library = folder.resolve(LIBRARY);
    if (!Files.exists(library)) {
      Files.createDirectories(folder);
      // Programs load code from here, so nobody else may write to it.
      Files.setPosixFilePermissions(
          request.cacheFolder(), PosixFilePermissions.fromString("rwx------"));
      synchronized (BUILDING) {
        try (FileChannel lock =
            FileChannel.open(
                folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
          lock.lock();
          if (!Files.exists(library)) {
            progress.accept("Building the emulator's CUDA runtime (once for each toolkit)");
            build(library);
          }
        }
      }
    }
    refreshSettings();
    return library;
  }

  private void build(Path library) throws IOException, EmulatorException {
    Path scratch = folder.resolve("build");
    delete(scratch);
    sources.putAll(headers.generatedSources());
    Path built = new RuntimeBuild(request, scratch).build(sources, library);
    // The library comes last, since it stands for the whole.
    install(scratch.resolve(RuntimeBuild.HELPER), folder.resolve(RuntimeBuild.HELPER));
    install(built, library);
    delete(scratch);
  }

  private static void install(Path built, Path place) throws IOException {
    try (FileChannel file = FileChannel.open(built, StandardOpenOption.WRITE)) {
      file.force(true);
    }
    Files.move(built, place, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Writes what may change without a new library; {@code contract.h} gives the form. */
  private void refreshSettings() throws IOException {
    List<String> words = new ArrayList<>();
    words.add(ModuleResources.buildStamp());
    words.add(request.hostCompiler().toAbsolutePath().toString());
    words.addAll(request.javaCommand());
    byte[] wanted = (String.join("\0", words) + "\0").getBytes(StandardCharsets.UTF_8);
    Path settings = folder.resolve("settings");
    if (!Files.exists(settings) || !Arrays.equals(Files.readAllBytes(settings), wanted)) {
      Path draft = Files.write(Files.createTempFile(folder, "settings", null), wanted);
      Files.move(draft, settings, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  private String key() throws IOException {
    List<Object> parts =
        new ArrayList<>(List.of(sources, RuntimeBuild.FLAGS, System.getProperty("os.arch")));
    for (Path file : List.of(headers.apiHeader(), request.hostCompiler())) {
      parts.addAll(
          List.of(file.toRealPath(), Files.size(file), Files.getLastModifiedTime(file).toMillis()));
    }
    try {
      byte[] hash =
          MessageDigest.getInstance("SHA-256")
              .digest(parts.toString().getBytes(StandardCharsets.UTF_8));
      return HexFormat.of().formatHex(hash, 0, KEY_BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every Java has SHA-256", e);
    }
  }

  private static void delete(Path tree) throws IOException {
    if (Files.exists(tree)) {
      try (Stream<Path> paths = Files.walk(tree)) {
        for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
    }
  }
}
