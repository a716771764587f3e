package org.cudabeans.support.file;

import javax.swing.Action;
import javax.swing.JEditorPane;
import javax.swing.text.EditorKit;
import javax.swing.text.TextAction;
import org.netbeans.api.editor.mimelookup.MimeRegistration;
import org.netbeans.modules.editor.NbEditorKit;

/** NetBeans' editor for one of our languages, which knows how a line is commented out. */
public final class SourceKit extends NbEditorKit {
  private final String mimeType;
  private final String lineComment;

  public SourceKit(String mimeType, String lineComment) {
    this.mimeType = mimeType;
    this.lineComment = lineComment;
  }

  @MimeRegistration(mimeType = SourceFile.CUDA, service = EditorKit.class)
  public static EditorKit cuda() {
    return new SourceKit(SourceFile.CUDA, "//");
  }

  @MimeRegistration(mimeType = SourceFile.CPP, service = EditorKit.class)
  public static EditorKit cpp() {
    return new SourceKit(SourceFile.CPP, "//");
  }

  @MimeRegistration(mimeType = SourceFile.MAKE, service = EditorKit.class)
  public static EditorKit make() {
    return new SourceKit(SourceFile.MAKE, "#");
  }

  @MimeRegistration(mimeType = SourceFile.CMAKE, service = EditorKit.class)
  public static EditorKit cmake() {
    return new SourceKit(SourceFile.CMAKE, "#");
  }

  @Override
  public String getContentType() {
    return mimeType;
  }

  @Override
  public void install(JEditorPane editor) {
    super.install(editor);
    TypingRehearsal.planOnce(this);
  }

  // The toolbar's two comment buttons have no other implementation.
  @SuppressWarnings("deprecation")
  @Override
  protected Action[] createActions() {
    Action[] commenting = {
      new ToggleCommentAction(lineComment),
      new CommentAction(lineComment),
      new UncommentAction(lineComment)
    };
    return TextAction.augmentList(super.createActions(), commenting);
  }
}
