package org.cudabeans.toolchain.kernels;

import java.nio.file.Path;

/**
 * What ptxas gave one kernel on one architecture. Sizes are in bytes.
 *
 * @param name demangled
 * @param line where it is defined in {@code file}, or 0
 * @param sharedMemory the static part, for each block
 * @param constantMemory the __constant__ variables of its file
 * @param localMemory the stack of each thread, spills included
 * @param maxThreads the limit of its __launch_bounds__, or 1024
 */
public record Kernel(
    String name,
    Path file,
    int line,
    int registers,
    int sharedMemory,
    int constantMemory,
    int localMemory,
    int spillStores,
    int spillLoads,
    int barriers,
    int maxThreads) {}
