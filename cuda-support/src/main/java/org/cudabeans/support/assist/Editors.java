package org.cudabeans.support.assist;

import java.awt.EventQueue;
import java.beans.PropertyChangeEvent;
import java.beans.PropertyChangeListener;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.text.Document;
import javax.swing.text.JTextComponent;
import org.cudabeans.support.file.SourceFile;
import org.netbeans.api.editor.EditorRegistry;
import org.netbeans.api.editor.document.EditorDocumentUtils;
import org.openide.cookies.EditorCookie;
import org.openide.filesystems.FileChangeAdapter;
import org.openide.filesystems.FileEvent;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.FileRenameEvent;
import org.openide.filesystems.FileUtil;
import org.openide.text.CloneableEditorSupport;
import org.openide.windows.TopComponent;

/**
 * Tells the workspaces which sources are in editors, and when one is saved. On the event thread.
 */
final class Editors extends FileChangeAdapter {
  private final Map<Document, Source> sources = new HashMap<>();

  void watch() {
    PropertyChangeListener listener = event -> EventQueue.invokeLater(this::review);
    EditorRegistry.addPropertyChangeListener(listener);
    TopComponent.getRegistry().addPropertyChangeListener(this::anticipate);
    FileUtil.addFileChangeListener(this);
    review();
  }

  /** The file of a document that is ours to assist. For any thread. */
  static Optional<Path> fileOf(Document document) {
    return Optional.ofNullable(EditorDocumentUtils.getFileObject(document))
        .filter(file -> ServerProvider.MIME_TYPES.contains(file.getMIMEType()))
        .flatMap(Editors::path);
  }

  static Optional<Path> path(FileObject file) {
    return Optional.ofNullable(FileUtil.toFile(file)).map(File::toPath);
  }

  @Override
  public void fileRenamed(FileRenameEvent event) {
    EventQueue.invokeLater(this::review);
  }

  /** Moving a file deletes the old one. */
  @Override
  public void fileDeleted(FileEvent event) {
    EventQueue.invokeLater(this::review);
  }

  @Override
  public void fileChanged(FileEvent event) {
    path(event.getFile())
        .ifPresent(file -> Workspaces.execute(() -> Workspaces.of(file).written(file)));
  }

  /** A first editor takes as long to appear as clangd takes to read its text, so they overlap. */
  private void anticipate(PropertyChangeEvent event) {
    if (TopComponent.Registry.PROP_ACTIVATED.equals(event.getPropertyName())) {
      EventQueue.invokeLater(this::review);
      activeEditor()
          .map(EditorCookie::prepareDocument)
          .ifPresent(
              loading -> loading.addTaskListener(done -> EventQueue.invokeLater(this::review)));
    }
  }

  private static Optional<EditorCookie> activeEditor() {
    return Optional.ofNullable(TopComponent.getRegistry().getActivated())
        .filter(CloneableEditorSupport.Pane.class::isInstance)
        .map(window -> window.getLookup().lookup(SourceFile.class))
        .map(file -> file.getLookup().lookup(EditorCookie.class));
  }

  private static List<Document> documents() {
    return Stream.concat(
            EditorRegistry.componentList().stream().map(JTextComponent::getDocument),
            activeEditor().map(EditorCookie::getDocument).stream())
        .toList();
  }

  private void review() {
    Map<Document, Source> before = Map.copyOf(sources);
    sources.clear();
    for (Document document : documents()) {
      Optional<Path> file = fileOf(document);
      if (file.isPresent() && !sources.containsKey(document)) {
        Source known = before.get(document);
        boolean same = known != null && known.file().equals(file.get());
        sources.put(document, same ? known : Source.follow(document, file.get()));
      }
    }
    for (JTextComponent editor : EditorRegistry.componentList()) {
      Source source = sources.get(editor.getDocument());
      if (source != null) {
        Workspaces.execute(source::appeared);
      }
    }
    if (!sources.equals(before)) {
      before.values().stream()
          .filter(source -> !sources.containsValue(source))
          .forEach(Source::release);
      List<Source> open = List.copyOf(sources.values());
      Workspaces.execute(() -> Workspaces.setSources(open));
    }
  }
}
