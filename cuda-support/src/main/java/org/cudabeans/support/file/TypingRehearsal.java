package org.cudabeans.support.file;

import java.awt.EventQueue;
import java.io.IOException;
import java.io.StringReader;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import javax.swing.JEditorPane;
import javax.swing.text.BadLocationException;
import javax.swing.text.Document;
import javax.swing.text.EditorKit;
import javax.swing.text.StyledDocument;
import javax.swing.text.html.HTMLEditorKit;
import org.cudabeans.toolchain.host.Resources;
import org.netbeans.api.editor.mimelookup.MimeLookup;
import org.netbeans.modules.editor.indent.api.Indent;
import org.netbeans.spi.editor.typinghooks.DeletedTextInterceptor;
import org.netbeans.spi.editor.typinghooks.TypedBreakInterceptor;
import org.netbeans.spi.editor.typinghooks.TypedTextInterceptor;
import org.openide.text.NbDocument;
import org.openide.util.ImageUtilities;
import org.openide.util.Lookup;
import org.openide.util.RequestProcessor;

/**
 * Loads in the background what the first keys would otherwise load, or run slowly, on the event
 * thread.
 */
final class TypingRehearsal {
  /** By then the first editor, rehearsed or real, is complete. */
  private static final int DELAY_MILLIS = 2_000;

  /** Enough lines that Java compiles the loops over them. */
  private static final int COPIES = 500;

  private static final String COMPLETION_ICONS =
      "org/netbeans/modules/editor/completion/resources/";
  private static final String PAGE = "<html><b>int</b><p>a<br>b";
  private static final AtomicBoolean PLANNED = new AtomicBoolean();

  private TypingRehearsal() {}

  static void planOnce(EditorKit kit) {
    if (!PLANNED.getAndSet(true)) {
      RequestProcessor.getDefault().post(() -> type(kit), DELAY_MILLIS);
    }
  }

  private static void type(EditorKit kit) {
    Lookup services = MimeLookup.getLookup(kit.getContentType());
    // Only iterating makes the instances.
    Stream.of(
            TypedBreakInterceptor.Factory.class,
            TypedTextInterceptor.Factory.class,
            DeletedTextInterceptor.Factory.class)
        .forEach(hook -> services.lookupAll(hook).forEach(Objects::requireNonNull));
    Document scratch = kit.createDefaultDocument();
    Indent indent = Indent.get(scratch);
    indent.lock();
    try {
      NbDocument.runAtomic((StyledDocument) scratch, () -> edit(scratch, indent));
    } finally {
      indent.unlock();
    }
    prepareDocumentation();
  }

  /** It appears beside the first completion, which a typed dot opens. */
  private static void prepareDocumentation() {
    Stream.of("back", "forward", "open_source_in_editor", "open_in_external_browser")
        .forEach(icon -> ImageUtilities.loadImage(COMPLETION_ICONS + icon + ".png"));
    HTMLEditorKit html = new HTMLEditorKit();
    try {
      html.read(new StringReader(PAGE), html.createDefaultDocument(), 0);
    } catch (IOException | BadLocationException e) {
      throw new IllegalStateException("All of it is in memory", e);
    }
    EventQueue.invokeLater(() -> new JEditorPane(html.getContentType(), PAGE).getPreferredSize());
  }

  private static void edit(Document scratch, Indent indent) {
    try {
      scratch.insertString(0, Resources.text(SourceKit.class, "sample.txt").repeat(COPIES), null);
      indent.indentNewLine(scratch.getLength());
      // Opening a comment has all of it lexed again.
      scratch.insertString(0, "/*", null);
      scratch.remove(0, 2);
    } catch (BadLocationException e) {
      throw new IllegalStateException("Nothing else has this document", e);
    }
  }
}
