package org.cudabeans.support.project;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.netbeans.spi.queries.FileEncodingQueryImplementation;
import org.openide.filesystems.FileObject;

/** Sources are UTF-8 in every locale, as nvcc and gcc read them. */
final class Encoding extends FileEncodingQueryImplementation {
  @Override
  public Charset getEncoding(FileObject file) {
    return StandardCharsets.UTF_8;
  }
}
