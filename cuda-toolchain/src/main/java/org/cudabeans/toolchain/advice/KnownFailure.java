package org.cudabeans.toolchain.advice;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The table of failures that CUDA users meet most: how each is recognised and who explains it. */
@SuppressWarnings("ImmutableEnumChecker") // The explanations are static methods.
enum KnownFailure {
  HOST_COMPILER_TOO_NEW(
      "unsupported GNU version", "later than (\\d+)", ToolFailures::hostCompilerTooNew),
  UNKNOWN_ARCHITECTURE(
      "Unsupported gpu architecture",
      "'(?:compute|sm)_(\\d{2,4})",
      ToolFailures::unknownArchitecture),
  NO_CMAKE_COMPILER(
      "CUDA",
      "No CMAKE_CUDA_COMPILER could be found|CMAKE_CUDA_COMPILER not set|Failed to detect a default CUDA architecture",
      ToolFailures::nvccNotFound),
  NO_NVCC(
      "nvcc: ",
      "(\\S*nvcc): (?:command not found|Command not found|not found|No such file)",
      ToolFailures::nvccNotFound),
  OLD_NVCC("parameter packs not expanded", "std_function\\.h", ToolFailures::oldNvcc),
  NO_RUNTIME_TO_LINK("cannot find -lcuda", "-lcuda(?:rt|devrt)", ToolFailures::runtimeNotLinked),
  NO_MSVC("Cannot find compiler 'cl.exe'", "", ToolFailures::noMsvc),
  SPLIT_PATH("A single input file is required", "", ToolFailures::splitPath),
  NO_GRAPHICS_LIBRARY(
      "cannot find -l", "-l(glut|GLEW|GLU|GL|Xi|Xmu|X11|glfw)\\b", ToolFailures::graphicsPackage),
  NO_GRAPHICS_HEADER(
      "No such file",
      "error: GL(?:FW)?/(?:free)?(glut|glew|glu|gl|glfw)3?\\.h",
      ToolFailures::graphicsPackage),
  EXTERN_DEVICE_FUNCTION(
      "Unresolved extern function", "'(\\w+)'", SourceFailures::externDeviceFunction),
  UNDEFINED_DEVICE_FUNCTION(
      "Undefined reference to '", "nvlink.*?'(\\w+)'", SourceFailures::undefinedDeviceFunction),
  NO_DRIVER_API("undefined reference to", "to .cu[A-Z]", SourceFailures::driverApi),
  NO_DEVICE_LINK("__cudaRegisterLinkedBinary", "undefined", SourceFailures::noDeviceLink),
  NEEDS_SEPARABLE("requires separate compilation", "", SourceFailures::needsSeparableCompilation),
  NO_SAMPLES_HEADER("No such file", "(helper_\\w+\\.h): ", SourceFailures::samplesHeader),
  REMOVED_THREAD_CALL(
      "cudaThread",
      "(cudaThread[A-Z]\\w+).{1,3}(?:is undefined|was not declared)",
      SourceFailures::removedThreadCall),
  REMOVED_PROPERTY(
      "cudaDeviceProp",
      "has no member (?:named )?.(clockRate|memoryClockRate|computeMode|deviceOverlap|kernelExecTimeoutEnabled|cooperativeMultiDeviceLaunch|singleToDoublePrecisionPerfRatio|maxTexture1DLinear)\\b",
      SourceFailures::removedProperty),
  REMOVED_TEXTURE_REFERENCE(
      "texture is not a template", "", SourceFailures::removedTextureReference),
  CUDA_IN_CPP(
      "error: ",
      "^(\\S.*?\\.(?i:cpp|cc|cxx|c)):\\d+:\\d+: error: .(?:threadIdx|blockIdx|blockDim|gridDim|__global__|__device__|__syncthreads). (?:was not declared|does not name|undeclared)",
      SourceFailures::cudaInCppFile),
  NO_KERNEL_IMAGE("no kernel image is available", "", RunFailures::noKernelImage),
  DRIVER_INSUFFICIENT("CUDA driver version is insufficient", "", RunFailures::driverOrDevice),
  NO_DEVICE("no CUDA-capable device is detected", "", RunFailures::driverOrDevice),
  DRIVER_MISMATCH(
      "river",
      "Driver/library version mismatch|unsupported display driver / cuda driver combination",
      RunFailures::driverMismatch),
  PTX_TOO_NEW("PTX was compiled with an unsupported toolchain", "", RunFailures::ptxTooNew),
  NO_RUNTIME_TO_LOAD(
      "cannot open shared object file", "libcudart\\.so\\.(\\d+)", RunFailures::runtimeNotLoaded),
  TOO_MANY_RESOURCES("too many resources requested for launch", "", RunFailures::tooManyResources),
  TEXT_RELOCATION(
      "cannot restore segment prot after reloc",
      "(?:.*: )?([^:]+): cannot restore",
      RunFailures::textRelocation),
  VMALLOC_SPACE("vmap allocation", "failed", RunFailures::vmallocSpace);

  static final List<KnownFailure> ALL = List.of(values());

  private interface Explanation {
    Advice of(MatchResult found, Circumstances circumstances);
  }

  private final String marker;
  private final Pattern details;
  private final Explanation explanation;

  /** The plain {@code marker} keeps regular expressions away from nearly every line. */
  KnownFailure(String marker, String details, Explanation explanation) {
    this.marker = marker;
    this.details = Pattern.compile(details);
    this.explanation = explanation;
  }

  Optional<MatchResult> find(String line) {
    return line.contains(marker) ? details.matcher(line).results().findFirst() : Optional.empty();
  }

  Advice explain(MatchResult found, Circumstances circumstances) {
    return explanation.of(found, circumstances);
  }

  /** A failure that names nothing is the same each time, and a program may print it endlessly. */
  int maxExplanations() {
    return details.matcher("").groupCount() == 0 ? 1 : 20;
  }
}
