package org.cudabeans.support.assist;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.host.Resources;
import org.cudabeans.toolchain.store.AtomicFiles;

/**
 * The format of files without a .clang-format. clangd's fallback can only be one of its built-in
 * styles, so such a file is formatted as if it lay in a folder of ours that has one.
 */
final class DefaultStyle {
  private DefaultStyle() {}

  static void install() throws CudaException {
    Path style = standIn().resolveSibling(".clang-format");
    try {
      AtomicFiles.write(style, Resources.text(DefaultStyle.class, "default.clang-format"));
    } catch (IOException e) {
      throw new CudaException("Cannot write " + style, e);
    }
  }

  static boolean appliesTo(Path file) {
    return Stream.iterate(file, Objects::nonNull, Path::getParent)
        .flatMap(place -> Stream.of(".clang-format", "_clang-format").map(place::resolveSibling))
        .noneMatch(style -> style.isAbsolute() && Files.exists(style));
  }

  static Path standIn() {
    return Workbench.shared().machine().cacheFolder().resolve("editor/style/formatted.cpp");
  }
}
