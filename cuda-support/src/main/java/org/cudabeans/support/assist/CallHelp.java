package org.cudabeans.support.assist;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.swing.JToolTip;
import javax.swing.text.Document;
import javax.swing.text.JTextComponent;
import org.cudabeans.support.file.SourceFile;
import org.jspecify.annotations.Nullable;
import org.netbeans.api.editor.mimelookup.MimeRegistration;
import org.netbeans.api.editor.mimelookup.MimeRegistrations;
import org.netbeans.lib.editor.util.swing.DocumentUtilities;
import org.netbeans.spi.editor.completion.CompletionProvider;
import org.netbeans.spi.editor.completion.CompletionResultSet;
import org.netbeans.spi.editor.completion.CompletionTask;
import org.netbeans.spi.editor.completion.support.AsyncCompletionQuery;
import org.netbeans.spi.editor.completion.support.AsyncCompletionTask;

/**
 * Shows the parameters of a call, and opens the LSP client's completion list after a member access.
 * The client alone would also open it in {@code 1.5f}, {@code a < b} and every launch.
 */
@MimeRegistrations({
  @MimeRegistration(mimeType = SourceFile.CUDA, service = CompletionProvider.class),
  @MimeRegistration(mimeType = SourceFile.CPP, service = CompletionProvider.class)
})
public final class CallHelp implements CompletionProvider {
  private static final Pattern MEMBER_ACCESS =
      Pattern.compile("((\\b[\\p{L}_]\\w*|[)\\]])(\\.|->)|::)\\z");
  private static final int LOOK_BACK = 100;
  private static final int MAX_OVERLOADS = 10;

  @Override
  public int getAutoQueryTypes(JTextComponent editor, String typed) {
    int caret = editor.getCaretPosition();
    CharSequence before =
        DocumentUtilities.getText(editor.getDocument())
            .subSequence(Math.max(0, caret - LOOK_BACK), caret);
    return MEMBER_ACCESS.matcher(before).find() ? COMPLETION_QUERY_TYPE : 0;
  }

  @Override
  public @Nullable CompletionTask createTask(int type, JTextComponent editor) {
    return type == TOOLTIP_QUERY_TYPE ? new AsyncCompletionTask(new Signatures(), editor) : null;
  }

  private static final class Signatures extends AsyncCompletionQuery {
    @Override
    protected void query(CompletionResultSet results, Document document, int caret) {
      try {
        Question.ask("textDocument/signatureHelp", document, caret)
            .flatMap(Question::await)
            .filter(help -> !help.getAsJsonArray("signatures").isEmpty())
            .ifPresent(help -> results.setToolTip(toolTip(help)));
      } finally {
        results.finish();
      }
    }

    private static JToolTip toolTip(JsonObject help) {
      int active = help.get("activeParameter").getAsInt();
      JToolTip tip = new JToolTip();
      tip.setTipText(
          help.getAsJsonArray("signatures").asList().stream()
              .limit(MAX_OVERLOADS)
              .map(signature -> html(signature.getAsJsonObject(), active))
              .collect(Collectors.joining("<br>", "<html>", "")));
      return tip;
    }

    private static String html(JsonObject signature, int active) {
      String label = signature.get("label").getAsString();
      JsonArray parameters = signature.getAsJsonArray("parameters");
      if (active < 0 || active >= parameters.size()) {
        return Html.escape(label);
      }
      JsonArray span = parameters.get(active).getAsJsonObject().getAsJsonArray("label");
      return Html.emphasize(label, span.get(0).getAsInt(), span.get(1).getAsInt());
    }
  }
}
