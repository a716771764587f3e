package org.cudabeans.support.file;

import java.awt.EventQueue;
import java.awt.Graphics;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.swing.JEditorPane;
import javax.swing.JTextArea;
import javax.swing.text.BadLocationException;
import javax.swing.text.Document;
import javax.swing.text.JTextComponent;
import org.cudabeans.toolchain.host.Resources;
import org.netbeans.api.editor.mimelookup.MimeLookup;
import org.netbeans.api.lexer.TokenHierarchy;
import org.netbeans.modules.editor.NbEditorDocument;
import org.netbeans.spi.editor.completion.CompletionProvider;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.FileUtil;
import org.openide.text.CloneableEditorSupport;
import org.openide.util.NbBundle;
import org.openide.util.RequestProcessor;
import org.openide.util.Task;
import org.openide.windows.OnShowing;
import org.openide.windows.TopComponent;
import org.openide.windows.WindowManager;

/**
 * Makes an editor that nobody sees and starts the LSP client, while the user is still choosing a
 * file. They load thousands of classes, which takes longer than clangd's first diagnostics.
 */
public final class OpeningRehearsal {
  private static final int PIXELS = 200;
  private static final int EXIT_WAIT_MILLIS = 3_000;
  private static final AtomicBoolean PLANNED = new AtomicBoolean();
  private static volatile Task loading = Task.EMPTY;
  private static volatile boolean exiting;

  private OpeningRehearsal() {}

  /** For any thread. */
  public static void planOnce() {
    if (!PLANNED.getAndSet(true)) {
      WindowManager.getDefault()
          .invokeWhenUIReady(
              () -> {
                JTextComponent client = new JTextArea();
                loading = RequestProcessor.getDefault().post(() -> load(client));
              });
    }
  }

  /** On exit NetBeans closes the libraries that are being loaded, which would log errors. */
  public static void finish() {
    exiting = true;
    try {
      loading.waitFinished(EXIT_WAIT_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void load(JTextComponent client) {
    try {
      if (!exiting) {
        startLspClient(client);
      }
      if (isOfUse()
          && CloneableEditorSupport.getEditorKit(SourceFile.CUDA) instanceof SourceKit kit) {
        loadEditor(kit);
      }
    } catch (IOException | BadLocationException e) {
      throw new IllegalStateException("All of it is in memory", e);
    }
  }

  private static void loadEditor(SourceKit kit) throws BadLocationException {
    NbEditorDocument document = (NbEditorDocument) kit.createDefaultDocument();
    document.insertString(0, Resources.text(SourceKit.class, "sample.txt"), null);
    kit.call();
    kit.getActions();
    document.render(() -> TokenHierarchy.get(document).tokenSequence().tokenCount());
    EventQueue.invokeLater(() -> assemble(kit, document));
  }

  /** The client has no API for this, but connects when asked whether a key opens completion. */
  private static void startLspClient(JTextComponent client) throws IOException {
    FileObject file = FileUtil.createMemoryFileSystem().getRoot().createData("sample.cu");
    client.getDocument().putProperty(Document.StreamDescriptionProperty, file);
    MimeLookup.getLookup(SourceFile.CUDA)
        .lookupAll(CompletionProvider.class)
        .forEach(provider -> provider.getAutoQueryTypes(client, " "));
  }

  private static void assemble(SourceKit kit, NbEditorDocument document) {
    JEditorPane pane = new JEditorPane();
    inTurns(
        List.of(
            () -> pane.setEditorKit(kit),
            () -> pane.setDocument(document),
            () -> document.createEditor(pane),
            () -> document.createToolbar(pane),
            () -> paint(pane),
            () -> pane.setEditorKit(null)));
  }

  /** The user's clicks and keys get their turn between the steps. */
  private static void inTurns(List<Runnable> steps) {
    if (!steps.isEmpty() && isOfUse()) {
      steps.get(0).run();
      EventQueue.invokeLater(() -> inTurns(steps.subList(1, steps.size())));
    }
  }

  private static void paint(JEditorPane pane) {
    pane.setSize(PIXELS, PIXELS);
    Graphics canvas = new BufferedImage(PIXELS, PIXELS, BufferedImage.TYPE_INT_RGB).getGraphics();
    pane.paint(canvas);
    canvas.dispose();
  }

  private static boolean isOfUse() {
    return !exiting
        && TopComponent.getRegistry().getOpened().stream()
            .noneMatch(CloneableEditorSupport.Pane.class::isInstance);
  }

  /** In another NetBeans the user may never open a CUDA file, so it waits for a project there. */
  @OnShowing
  public static final class InCudaBeans implements Runnable {
    @Override
    public void run() {
      if ("cudabeans".equals(NbBundle.getBranding())) {
        planOnce();
      }
    }
  }
}
