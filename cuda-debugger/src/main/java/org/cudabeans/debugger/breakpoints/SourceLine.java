package org.cudabeans.debugger.breakpoints;

import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.netbeans.spi.debugger.ui.EditorContextDispatcher;
import org.openide.cookies.LineCookie;
import org.openide.filesystems.FileUtil;
import org.openide.text.Line;

/** A line of a file, counted from 1. */
public record SourceLine(Path file, int number) {
  static final String CUDA = "text/x-cuda";
  static final String CPP = "text/x-cudabeans-cpp";

  /** Where the caret is or last was, if that is in CUDA, C or C++. */
  public static Optional<SourceLine> atCursor() {
    EditorContextDispatcher editors = EditorContextDispatcher.getDefault();
    return Optional.ofNullable(editors.getMostRecentFile())
        .filter(file -> Set.of(CUDA, CPP).contains(file.getMIMEType()))
        .map(FileUtil::toFile)
        .map(file -> new SourceLine(file.toPath(), editors.getMostRecentLineNumber()));
  }

  /** Looks at the disk. */
  public Optional<Line> inEditor() {
    try {
      return Optional.ofNullable(FileUtil.toFileObject(FileUtil.normalizeFile(file.toFile())))
          .map(source -> source.getLookup().lookup(LineCookie.class))
          .map(lines -> lines.getLineSet().getCurrent(number - 1));
    } catch (IndexOutOfBoundsException shorterNow) {
      return Optional.empty();
    }
  }

  @Override
  public String toString() {
    return file.getFileName() + ":" + number;
  }
}
