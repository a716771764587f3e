package org.cudabeans.support.run;

import java.awt.EventQueue;
import java.io.File;
import org.cudabeans.toolchain.diagnostics.Diagnostic;
import org.openide.awt.StatusDisplayer;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.FileUtil;
import org.openide.text.Line;
import org.openide.text.NbDocument;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;

/** Opens the editor at the place that a compiler's message names. */
public record SourceLink(Diagnostic diagnostic) implements Runnable {
  private static final RequestProcessor DISK = new RequestProcessor(SourceLink.class);

  @Override
  public void run() {
    DISK.execute(this::find);
  }

  @Messages({"# {0} - file", "NoSuchSource=Cannot find {0}."})
  private void find() {
    File absolute = new File(diagnostic.file());
    FileObject file = FileUtil.toFileObject(FileUtil.normalizeFile(absolute));
    if (file == null) {
      StatusDisplayer.getDefault().setStatusText(Bundle.NoSuchSource(absolute));
      return;
    }
    EventQueue.invokeLater(
        () ->
            NbDocument.openDocument(
                file,
                Math.max(diagnostic.line() - 1, 0),
                Math.max(diagnostic.column() - 1, 0),
                Line.ShowOpenType.OPEN,
                Line.ShowVisibilityType.FOCUS));
  }
}
