package org.cudabeans.toolchain.toolkit;

import java.nio.file.Path;
import java.util.Optional;

/**
 * A row in the list of tool collections, whether it works or not.
 *
 * @param toolkit empty if the nvcc has vanished or does not answer
 * @param tools empty if it cannot build, for the reason in {@code problem}
 * @param chosenHostCompiler the compiler that the user picked in place of automatic pairing
 * @param isDefault whether builds use it unless they name another
 */
public record ListedCollection(
    String name,
    Path nvcc,
    Optional<Toolkit> toolkit,
    Optional<ToolCollection> tools,
    Optional<String> problem,
    Optional<Path> chosenHostCompiler,
    boolean isDefault) {}
