package org.cudabeans.emulator;

import java.nio.file.Path;
import java.util.List;

/**
 * What the emulator's CUDA runtime is built from, and where it lives.
 *
 * @param cudaIncludeFolders the toolkit's header folders; one holds {@code cuda_runtime_api.h}
 * @param hostCompiler a g++ or clang++, which builds the runtime now and kernels later
 * @param cacheFolder the user's private folder for runtimes and compiled kernels
 * @param javaCommand a Java executable and a class path option that reaches this module
 */
public record RuntimeRequest(
    List<Path> cudaIncludeFolders, Path hostCompiler, Path cacheFolder, List<String> javaCommand) {
  public RuntimeRequest {
    cudaIncludeFolders = List.copyOf(cudaIncludeFolders);
    javaCommand = List.copyOf(javaCommand);
  }
}
