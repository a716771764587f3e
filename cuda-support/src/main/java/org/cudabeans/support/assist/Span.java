package org.cudabeans.support.assist;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.swing.text.Document;
import javax.swing.text.Element;
import org.netbeans.lib.editor.util.swing.DocumentUtilities;

/** A name or an #include directive in a document. */
record Span(int start, String text) {
  private static final Pattern NAME =
      Pattern.compile("#\\s*include\\s*[<\"][^>\"]+[>\"]|\\w+", Pattern.UNICODE_CHARACTER_CLASS);

  /** The one that holds or touches an offset. */
  static Optional<Span> at(Document document, int offset) {
    List<Span> inLine = new ArrayList<>();
    document.render(
        () -> {
          Element line = DocumentUtilities.getParagraphElement(document, offset);
          Matcher name =
              NAME.matcher(DocumentUtilities.getText(document))
                  .region(line.getStartOffset(), line.getEndOffset() - 1);
          while (name.find()) {
            inLine.add(new Span(name.start(), name.group()));
          }
        });
    return inLine.stream().filter(span -> span.start <= offset && offset <= span.end()).findFirst();
  }

  int end() {
    return start + text.length();
  }
}
