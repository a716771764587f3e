package org.cudabeans.application;

import static org.cudabeans.application.harness.Widget.ofType;

import java.util.List;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Widget.Query;

/** What a person does to see clangd's work in the editor. */
record AssistedEditor(Ide ide) {
  /** An entry of the completion list, which tells a screen reader no more than its class. */
  static final Query PROPOSAL = ofType("Row").containing("CompletionProviderImpl");

  void awaitMessage(int line, String message) throws Exception {
    Query inLine = new Query("line " + line, widget -> widget.text().startsWith(line + ": "));
    ide.find(inLine.containing(message));
  }

  /** Applies the first fix of the caret's line. */
  void applyFix() throws Exception {
    ide.press("alt ENTER");
    ide.find(ofType("ListCompletionView"));
    ide.press("ENTER");
  }

  List<ProcessHandle> servers() {
    return ide.offspring().stream()
        .filter(process -> process.info().commandLine().orElse("").contains("--compile-commands"))
        .toList();
  }
}
