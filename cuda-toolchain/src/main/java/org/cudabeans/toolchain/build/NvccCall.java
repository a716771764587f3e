package org.cudabeans.toolchain.build;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.cudabeans.toolchain.toolkit.ToolCollection;

/**
 * How one build calls nvcc.
 *
 * @param nvcc the collection's own, or the emulator's stand-in for it
 * @param architectures such as sm_86 or compute_90; none for the default
 */
record NvccCall(
    ToolCollection tools, Path nvcc, List<String> architectures, Map<String, String> environment) {}
