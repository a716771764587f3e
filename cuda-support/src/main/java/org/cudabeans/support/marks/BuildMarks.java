package org.cudabeans.support.marks;

import java.awt.EventQueue;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cudabeans.support.run.BuildListener;
import org.cudabeans.support.run.BuildListeners;
import org.cudabeans.toolchain.diagnostics.Diagnostic;
import org.cudabeans.toolchain.project.CudaProject;
import org.netbeans.api.editor.EditorRegistry;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.FileUtil;
import org.openide.modules.OnStart;

/** Marks the errors and warnings of each project's last build in the editor. */
@OnStart
public final class BuildMarks implements Runnable, BuildListener {
  /** Belongs to the event thread. */
  private final Map<CudaProject, List<MarkedFile>> marked = new HashMap<>();

  @Override
  public void run() {
    BuildListeners.add(this);
  }

  @Override
  public void buildFinished(Result result) {
    Map<FileObject, List<Diagnostic>> byFile = new HashMap<>();
    for (Diagnostic diagnostic : result.diagnostics().stream().distinct().toList()) {
      FileObject file = FileUtil.toFileObject(FileUtil.normalizeFile(new File(diagnostic.file())));
      if (file != null && !diagnostic.severity().equals("note")) {
        byFile.computeIfAbsent(file, any -> new ArrayList<>()).add(diagnostic);
      }
    }
    List<MarkedFile> files = new ArrayList<>();
    byFile.forEach((file, found) -> files.add(new MarkedFile(result.project(), file, found)));
    EventQueue.invokeLater(() -> replace(result.project(), files));
  }

  private void replace(CudaProject project, List<MarkedFile> files) {
    if (marked.isEmpty()) {
      // From the first build on: a file that is opened later gets the focus.
      EditorRegistry.addPropertyChangeListener(event -> EventQueue.invokeLater(this::showAll));
    }
    marked.getOrDefault(project, List.of()).forEach(MarkedFile::clear);
    marked.put(project, files);
    showAll();
  }

  private void showAll() {
    marked.values().forEach(files -> files.forEach(MarkedFile::showIfOpen));
  }
}
