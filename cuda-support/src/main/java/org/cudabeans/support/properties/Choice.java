package org.cudabeans.support.properties;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.swing.DefaultComboBoxModel;
import javax.swing.JComboBox;
import org.cudabeans.support.ui.TextRows;
import org.cudabeans.toolchain.project.Setting;

/** A combo box for a setting. Its first entry sets nothing, and says what then applies. */
final class Choice {
  private final JComboBox<String> box = new JComboBox<>();
  private final Map<String, String> captions = new LinkedHashMap<>();
  private final Draft draft;
  private final Setting setting;
  private final String unset;

  Choice(Draft draft, Setting setting, String unset) {
    this.draft = draft;
    this.setting = setting;
    this.unset = unset;
    captions.put("", unset);
    box.setRenderer(new TextRows<>(this::caption));
    // A long name must not widen the dialog.
    box.setPrototypeDisplayValue("M".repeat(20));
    box.addActionListener(event -> draft.set(setting, Objects.toString(box.getSelectedItem(), "")));
    draft.follow(this::refresh);
  }

  JComboBox<String> box() {
    return box;
  }

  Choice offer(String value, String caption) {
    captions.put(value, caption);
    box.setModel(model());
    return this;
  }

  Choice offer(List<String> values) {
    values.forEach(value -> offer(value, value));
    return this;
  }

  private void refresh() {
    if (!draft.value(setting).equals(box.getSelectedItem())) {
      box.setModel(model());
    }
    box.repaint();
  }

  /** A value that is not on offer, such as a GPU of another machine, is kept. */
  private DefaultComboBoxModel<String> model() {
    String value = draft.value(setting);
    DefaultComboBoxModel<String> model = new DefaultComboBoxModel<>();
    model.addAll(captions.keySet());
    if (!captions.containsKey(value)) {
      model.addElement(value);
    }
    model.setSelectedItem(value);
    return model;
  }

  private String caption(String value) {
    if (!value.isEmpty()) {
      return captions.getOrDefault(value, value);
    }
    String inherited = draft.inherited(setting);
    return inherited.isEmpty() ? Bundle.DefaultValue(unset) : Bundle.Inherited(caption(inherited));
  }
}
