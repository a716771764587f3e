package org.cudabeans.support.marks;

import java.awt.EventQueue;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.cudabeans.toolchain.diagnostics.Diagnostic;
import org.cudabeans.toolchain.project.CudaProject;
import org.netbeans.api.editor.EditorRegistry;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.FileUtil;

/** One tool's latest errors and warnings about each project, marked in the editor. */
public final class Marks {
  private final String tool;
  private final UnaryOperator<String> caption;

  /** Belongs to the event thread. */
  private final Map<CudaProject, List<MarkedFile>> marked = new HashMap<>();

  public Marks(String tool, UnaryOperator<String> caption) {
    this.tool = tool;
    this.caption = caption;
  }

  /** Looks at the disk. */
  public void replace(CudaProject project, List<Diagnostic> diagnostics) {
    Map<FileObject, List<Diagnostic>> byFile = new HashMap<>();
    for (Diagnostic diagnostic : diagnostics.stream().distinct().toList()) {
      FileObject file = FileUtil.toFileObject(FileUtil.normalizeFile(new File(diagnostic.file())));
      if (file != null && !diagnostic.severity().equals("note")) {
        byFile.computeIfAbsent(file, any -> new ArrayList<>()).add(diagnostic);
      }
    }
    String layer = "cudabeans-" + tool + " " + project;
    List<MarkedFile> files = new ArrayList<>();
    byFile.forEach((file, found) -> files.add(new MarkedFile(layer, file, found, caption)));
    EventQueue.invokeLater(() -> show(project, files));
  }

  private void show(CudaProject project, List<MarkedFile> files) {
    if (marked.isEmpty()) {
      // From the first marks on: a file that is opened later gets the focus.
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
