package org.cudabeans.emulator.runtime;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.cudabeans.emulator.EmulatorException;

/**
 * What the runtime takes from the text of a toolkit's headers: the names of functions and errors.
 */
final class ToolkitHeaders {
  private static final String API = "cuda_runtime_api.h";
  private static final List<String> INTEROP =
      List.of("cuda_gl_interop.h", "cuda_egl_interop.h", "cuda_vdpau_interop.h");

  private final Path folder;

  private ToolkitHeaders(Path folder) {
    this.folder = folder;
  }

  static ToolkitHeaders among(List<Path> folders) throws EmulatorException {
    for (Path folder : folders) {
      if (Files.isRegularFile(folder.resolve(API))) {
        return new ToolkitHeaders(folder);
      }
    }
    throw new EmulatorException(
        "The CUDA toolkit has no "
            + API
            + " in "
            + folders
            + "; install its runtime headers (cuda-cudart-dev).");
  }

  Path apiHeader() {
    return folder.resolve(API);
  }

  /** Returns the files that are made from these headers, by their paths among the sources. */
  Map<String, String> generatedSources() throws IOException {
    StringBuilder api = new StringBuilder(read(API));
    for (String header : INTEROP) {
      if (Files.exists(folder.resolve(header))) {
        api.append(read(header));
      }
    }
    Set<String> functions = matches("CUDARTAPI\\s+(cuda\\w+)\\s*\\(", api);
    functions.addAll(matches("\\b(cuda\\w+_v\\d)\\b", api));

    Set<String> perThreadData = matches("__CUDART_API_PTDS\\((cuda\\w+)\\)", api);
    Set<String> perThreadStream = matches("__CUDART_API_PTSZ\\((cuda\\w+)\\)", api);
    functions.addAll(perThreadData);
    functions.addAll(perThreadStream);
    functions.removeIf(name -> name.endsWith("_ptsz") || name.endsWith("_ptds"));
    functions.addAll(driverFunctions());
    perThreadStream.add("__cudaLaunchKernel");
    Set<String> errors =
        matches("(?m)^\\s*(cudaSuccess|cudaError\\w+)\\s*=", read("driver_types.h"));
    return Map.of(
        "generated/functions.inc",
        lines("CB_FUNCTION(%s)\n", functions)
            + lines("CB_PER_THREAD_TWIN(%1$s, %1$s_ptds)\n", perThreadData)
            + lines("CB_PER_THREAD_TWIN(%1$s, %1$s_ptsz)\n", perThreadStream),
        "generated/errors.inc",
        lines("CB_ERROR(%s)\n", errors));
  }

  /** Without stand-ins for these, a program could mix our device with a real driver's. */
  private Set<String> driverFunctions() throws IOException {
    String api = read("cuda.h");
    Set<String> functions = matches("CUDAAPI\\s+(cu[A-Z]\\w+)\\s*\\(", api);
    functions.addAll(matches("\\b(cu[A-Z]\\w+_v\\d)\\b", api));
    for (String suffix : List.of("ptds", "ptsz")) {
      for (String name : matches("(?i)__CUDA_API_" + suffix + "\\((cu\\w+)\\)", api)) {
        functions.add(name + "_" + suffix);
      }
    }
    return functions;
  }

  private String read(String header) throws IOException {
    return Files.readString(folder.resolve(header), StandardCharsets.ISO_8859_1);
  }

  private static Set<String> matches(String regex, CharSequence text) {
    Set<String> names = new TreeSet<>();
    Pattern.compile(regex).matcher(text).results().forEach(match -> names.add(match.group(1)));
    return names;
  }

  private static String lines(String format, Set<String> names) {
    return String.join("", names.stream().map(format::formatted).toList());
  }
}
