package org.cudabeans.toolchain.advice;

import java.util.regex.MatchResult;
import org.cudabeans.toolchain.diagnostics.Demangler;
import org.cudabeans.toolchain.project.Setting;

/** Explains failures that come from the program's sources. */
final class SourceFailures {
  private static final Remedy SEPARABLE =
      new Remedy.ChangeSetting(
          Setting.SEPARABLE_COMPILATION, "true", "Turn on separable compilation");

  private SourceFailures() {}

  static Advice externDeviceFunction(MatchResult found, Circumstances circumstances) {
    return Advice.of(
        "The device function "
            + name(found, circumstances)
            + " is not defined in this file. Device code can call across files only with separable compilation (-rdc=true).",
        SEPARABLE);
  }

  static Advice undefinedDeviceFunction(MatchResult found, Circumstances circumstances) {
    return Advice.of(
        "No file of this program defines "
            + name(found, circumstances)
            + " for the device. Check that it is __device__, and that its file is compiled with -rdc=true and linked.");
  }

  private static String name(MatchResult found, Circumstances circumstances) {
    return new Demangler(circumstances.machine()).demangle(found.group(1));
  }

  static Advice noDeviceLink(MatchResult found, Circumstances circumstances) {
    return Advice.of(
        "Files compiled with -rdc=true or -dc need a device link. Link the program with nvcc in place of g++, or add the object from \"nvcc -dlink\".");
  }

  static Advice driverApi(MatchResult found, Circumstances circumstances) {
    return Advice.of("The program calls the driver API (cu...). Link it with -lcuda.");
  }

  static Advice needsSeparableCompilation(MatchResult found, Circumstances circumstances) {
    return Advice.of(
        "Launching a kernel from a kernel needs separable compilation (-rdc=true).", SEPARABLE);
  }

  static Advice samplesHeader(MatchResult found, Circumstances circumstances) {
    return Advice.of(
        found.group(1)
            + " belongs to NVIDIA's samples, which left the toolkit in CUDA 11.6. Get"
            + " https://github.com/NVIDIA/cuda-samples and add its Common folder to the includes (-I).",
        new Remedy.LocateHeader(found.group(1)));
  }

  static Advice removedThreadCall(MatchResult found, Circumstances circumstances) {
    String call = found.group(1);
    String successor =
        call.equals("cudaThreadExit") ? "cudaDeviceReset" : call.replace("Thread", "Device");
    return Advice.of(call + " was removed in CUDA 13.0; " + successor + " does the same.");
  }

  static Advice removedProperty(MatchResult found, Circumstances circumstances) {
    String field = found.group(1);
    String successor =
        switch (field) {
          case "deviceOverlap" -> "the field asyncEngineCount";
          case "maxTexture1DLinear" -> "cudaDeviceGetTexture1DLinearMaxWidth";
          case "cooperativeMultiDeviceLaunch" -> "one cooperative launch for each device";
          default ->
              "cudaDeviceGetAttribute with cudaDevAttr"
                  + Character.toUpperCase(field.charAt(0))
                  + field.substring(1).replace("Enabled", "");
        };
    return Advice.of("cudaDeviceProp lost " + field + " in CUDA 13.0; use " + successor + ".");
  }

  static Advice removedTextureReference(MatchResult found, Circumstances circumstances) {
    return Advice.of(
        "Texture references (texture<...>, cudaBindTexture) were removed in CUDA 12.0. Create a cudaTextureObject_t with cudaCreateTextureObject and pass it to the kernel.");
  }

  static Advice cudaInCppFile(MatchResult found, Circumstances circumstances) {
    return Advice.of(
        found.group(1)
            + " holds CUDA code, but only .cu files are compiled as CUDA. Rename it, or give nvcc \"-x cu\" for it.",
        new Remedy.RenameToCu(circumstances.folder().resolve(found.group(1)).normalize()));
  }
}
