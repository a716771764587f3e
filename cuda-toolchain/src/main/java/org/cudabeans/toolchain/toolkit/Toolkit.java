package org.cudabeans.toolchain.toolkit;

import java.nio.file.Path;
import java.util.List;

/**
 * An installed CUDA toolkit.
 *
 * @param nvcc the program as it was found, which may be a wrapper or a link
 * @param binFolder where the real nvcc and its helpers are
 * @param root the folder that holds its include and library folders
 * @param architectures what it can generate code for, ascending; 86 stands for sm_86
 */
public record Toolkit(
    Path nvcc,
    Release release,
    Path binFolder,
    Path root,
    List<Path> includeFolders,
    List<Path> libraryFolders,
    List<Integer> architectures) {}
