package org.cudabeans.support.properties;

import java.awt.BorderLayout;
import javax.swing.JLabel;
import javax.swing.JTextArea;
import javax.swing.text.JTextComponent;
import org.cudabeans.support.ui.Edits;
import org.cudabeans.toolchain.project.Setting;
import org.jspecify.annotations.Nullable;

/** Ties a text input to a setting. While empty, it shows in grey what is inherited, or a hint. */
final class TypedValue {
  private final JLabel placeholder = new JLabel();
  private final Draft draft;
  private final Setting setting;
  private final JTextComponent input;
  private final String hint;

  /** Whose value the input holds; none while it is being filled. */
  private @Nullable Scope shown;

  TypedValue(Draft draft, Setting setting, JTextComponent input, String hint) {
    this.draft = draft;
    this.setting = setting;
    this.input = input;
    this.hint = hint;
  }

  void connect() {
    placeholder.setEnabled(false);
    input.setLayout(new BorderLayout());
    input.add(placeholder, input instanceof JTextArea ? BorderLayout.NORTH : BorderLayout.CENTER);
    Edits.follow(input, this::typed);
    draft.follow(this::refresh);
  }

  private void typed() {
    if (shown != null) {
      draft.set(setting, input.getText());
    }
  }

  private void refresh() {
    if (shown != draft.scope()) {
      shown = null;
      input.setText(draft.value(setting));
      input.setCaretPosition(0);
      shown = draft.scope();
    }
    String inherited = draft.inherited(setting).replace("\n", "  ");
    placeholder.setText(inherited.isEmpty() ? hint : Bundle.Inherited(inherited));
    placeholder.setVisible(draft.value(setting).isEmpty());
    input.getAccessibleContext().setAccessibleDescription(placeholder.getText());
  }
}
