package org.cudabeans.support.properties;

import java.awt.KeyboardFocusManager;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.swing.JComboBox;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import javax.swing.text.JTextComponent;
import org.cudabeans.support.ui.FormRows;
import org.cudabeans.support.ui.Paragraph;
import org.cudabeans.support.ui.TextRows;
import org.cudabeans.toolchain.project.Setting;
import org.netbeans.spi.project.ui.support.ProjectCustomizer.Category;
import org.openide.awt.Actions;
import org.openide.util.NbBundle.Messages;

/** One category of the dialog: the scope selector, and inputs that edit the {@link Draft}. */
@Messages({
  "ScopeLabel=&Configuration:",
  "# {0} - value",
  "Inherited=Inherited: {0}",
  "# {0} - value",
  "DefaultValue=Default: {0}",
  "# {0} - configuration",
  "# {1} - names of settings",
  "Overrides={0} has its own: {1}.",
  "# {0} - name of a setting",
  "# {1} - configuration",
  "# {2} - what is wrong",
  "WrongValue={0} ({1}): {2}"
})
final class Page {
  private final FormRows form = new FormRows();
  private final Paragraph overrides = new Paragraph("", 1, 30);
  private final Map<Setting, String> names = new LinkedHashMap<>();
  private final Draft draft;
  private final Path folder;

  Page(Draft draft, Path folder) {
    this.draft = draft;
    this.folder = folder;
    JComboBox<Scope> scopes = new JComboBox<>(Scope.values());
    scopes.setRenderer(new TextRows<>(Scope::displayName));
    scopes.addActionListener(event -> draft.show(scopes.getItemAt(scopes.getSelectedIndex())));
    draft.follow(() -> scopes.setSelectedItem(draft.scope()));
    form.addRow(Bundle.ScopeLabel(), scopes);
    form.addNote(overrides);
  }

  FormRows form() {
    return form;
  }

  /** The {@code hint} shows while nothing is set or inherited. */
  void text(Setting setting, String caption, String hint) {
    form.addRow(caption, bind(new JTextField(30), setting, caption, hint));
  }

  void path(Setting setting, String caption, String hint, String browse, int mode) {
    form.addPathRow(
        caption, bind(new JTextField(20), setting, caption, hint), browse, mode, folder);
  }

  void lines(Setting setting, String caption, String hint) {
    form.addTallRow(caption, bind(textArea(3), setting, caption, hint), 2);
  }

  static JTextArea textArea(int rows) {
    JTextArea area = new JTextArea(rows, 20);
    // Tab moves on, as in every other input.
    area.setFocusTraversalKeys(KeyboardFocusManager.FORWARD_TRAVERSAL_KEYS, null);
    area.setFocusTraversalKeys(KeyboardFocusManager.BACKWARD_TRAVERSAL_KEYS, null);
    return area;
  }

  Choice choice(Setting setting, String caption, String unset) {
    Choice choice = new Choice(draft, setting, unset);
    register(setting, caption);
    form.addRow(caption, choice.box());
    return choice;
  }

  /** Keeps OK disabled while one of this page's values is wrong, in whichever scope. */
  void reportTo(Category category) {
    draft.follow(
        () -> {
          Optional<String> problem = problem();
          category.setValid(problem.isEmpty());
          category.setErrorMessage(problem.orElse(""));
          overrides.setText(draft.scope() == Scope.ALL ? describeOverrides() : "");
        });
  }

  private Optional<String> problem() {
    for (Scope scope : Scope.values()) {
      for (Map.Entry<Setting, String> named : names.entrySet()) {
        Optional<String> problem = named.getKey().problem(draft.value(named.getKey(), scope));
        if (problem.isPresent()) {
          return Optional.of(
              Bundle.WrongValue(named.getValue(), scope.displayName(), problem.get()));
        }
      }
    }
    return Optional.empty();
  }

  private String describeOverrides() {
    List<String> sentences = new ArrayList<>();
    for (Scope scope : List.of(Scope.RELEASE, Scope.DEBUG)) {
      List<String> own =
          names.keySet().stream()
              .filter(setting -> !draft.value(setting, scope).isBlank())
              .map(names::get)
              .toList();
      if (!own.isEmpty()) {
        sentences.add(Bundle.Overrides(scope.displayName(), String.join(", ", own)));
      }
    }
    return String.join(" ", sentences);
  }

  private void register(Setting setting, String caption) {
    names.put(setting, Actions.cutAmpersand(caption).replace(":", ""));
  }

  private <T extends JTextComponent> T bind(T input, Setting setting, String caption, String hint) {
    register(setting, caption);
    new TypedValue(draft, setting, input, hint).connect();
    return input;
  }
}
