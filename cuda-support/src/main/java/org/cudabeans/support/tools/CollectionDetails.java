package org.cudabeans.support.tools;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.Insets;
import java.awt.event.ItemEvent;
import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import javax.swing.Box;
import javax.swing.DefaultComboBoxModel;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JPanel;
import javax.swing.JTextField;
import org.cudabeans.support.tools.CollectionsModel.Entry;
import org.cudabeans.support.ui.Controls;
import org.cudabeans.support.ui.Notice;
import org.cudabeans.support.ui.TextRows;
import org.cudabeans.toolchain.toolkit.HostCompiler;
import org.cudabeans.toolchain.toolkit.ListedCollection;
import org.openide.filesystems.FileChooserBuilder;
import org.openide.util.NbBundle.Messages;

/** One tool collection: what is wrong with it, the choice of host compiler, and its parts. */
@Messages({
  "HostCompilerLabel=Use Host &Compiler:",
  "AutomaticCompiler=Automatic: the first that this nvcc accepts",
  "BrowseCompiler=&Browse...",
  "BrowseCompilerTitle=Choose a C++ Compiler"
})
final class CollectionDetails extends JPanel {
  /** An empty {@code path} stands for automatic pairing. */
  private record Compiler(Optional<Path> path, String caption) {
    @Override
    public String toString() {
      return caption;
    }
  }

  private static final int MOST_PARTS = 9;

  private final CollectionsModel model;
  private final Notice problem = new Notice();
  private final JComboBox<Compiler> compilers = new JComboBox<>();
  private final JButton browse = Controls.button(Bundle.BrowseCompiler(), this::askForCompiler);
  private final JPanel parts = new JPanel(new GridBagLayout());
  private Optional<ListedCollection> collection = Optional.empty();

  CollectionDetails(CollectionsModel model) {
    super(new BorderLayout(0, 8));
    this.model = model;
    Compiler automatic = automatic();
    compilers.setPrototypeDisplayValue(automatic);
    compilers.setRenderer(new TextRows<>(Compiler::caption));
    // Arrow keys only browse the open list; each choice costs a compilation.
    compilers.putClientProperty("JComboBox.isTableCellEditor", true);
    compilers.addItemListener(
        event -> {
          if (event.getStateChange() == ItemEvent.SELECTED) {
            choose(((Compiler) event.getItem()).path());
          }
        });
    JPanel choice = new JPanel(new BorderLayout(8, 8));
    choice.add(Controls.labelFor(compilers, Bundle.HostCompilerLabel()), BorderLayout.LINE_START);
    choice.add(compilers, BorderLayout.CENTER);
    choice.add(browse, BorderLayout.LINE_END);
    JPanel content = new JPanel(new BorderLayout());
    content.add(problem, BorderLayout.NORTH);
    content.add(parts, BorderLayout.CENTER);
    // The dialog takes its size before the first list has arrived.
    int height = MOST_PARTS * (value("").getPreferredSize().height + 4);
    content.setPreferredSize(new Dimension(0, height));
    add(choice, BorderLayout.NORTH);
    add(content, BorderLayout.CENTER);
  }

  void display(Optional<Entry> entry) {
    collection = entry.map(Entry::collection);
    problem.setMessage(collection.flatMap(ListedCollection::problem));
    compilers.setModel(entry.map(CollectionDetails::choices).orElseGet(DefaultComboBoxModel::new));
    compilers.setEnabled(collection.flatMap(ListedCollection::toolkit).isPresent());
    browse.setEnabled(compilers.isEnabled());
    parts.removeAll();
    entry.ifPresent(shown -> shown.details().forEach(this::addPart));
    GridBagConstraints rest = new GridBagConstraints();
    rest.weighty = 1;
    parts.add(Box.createGlue(), rest);
    revalidate();
    repaint();
  }

  private void addPart(String name, String text) {
    JTextField value = value(text);
    GridBagConstraints cell = new GridBagConstraints();
    cell.anchor = GridBagConstraints.LINE_START;
    cell.insets = new Insets(2, 0, 2, 12);
    parts.add(Controls.labelFor(value, name + ":"), cell);
    cell.gridwidth = GridBagConstraints.REMAINDER;
    cell.fill = GridBagConstraints.HORIZONTAL;
    cell.weightx = 1;
    parts.add(value, cell);
  }

  /** Looks like a label, but can be selected and copied. */
  private static JTextField value(String text) {
    JTextField value = new JTextField(text, 1);
    value.setEditable(false);
    value.setBorder(null);
    value.setOpaque(false);
    value.setCaretPosition(0);
    return value;
  }

  private static Compiler automatic() {
    return new Compiler(Optional.empty(), Bundle.AutomaticCompiler());
  }

  private static DefaultComboBoxModel<Compiler> choices(Entry entry) {
    Map<Optional<Path>, Compiler> byPath = new LinkedHashMap<>();
    byPath.put(Optional.empty(), automatic());
    for (HostCompiler found : entry.compilers()) {
      Optional<Path> path = Optional.of(found.path());
      byPath.put(path, new Compiler(path, found.path() + " (" + found.displayName() + ")"));
    }
    Compiler chosen =
        byPath.computeIfAbsent(
            entry.collection().chosenHostCompiler(),
            path -> new Compiler(path, path.orElseThrow().toString()));
    DefaultComboBoxModel<Compiler> choices = new DefaultComboBoxModel<>();
    choices.addAll(byPath.values());
    choices.setSelectedItem(chosen);
    return choices;
  }

  private void askForCompiler() {
    File compiler =
        new FileChooserBuilder(CollectionDetails.class)
            .setTitle(Bundle.BrowseCompilerTitle())
            .setFilesOnly(true)
            .showOpenDialog();
    if (compiler != null) {
      choose(Optional.of(compiler.toPath()));
    }
  }

  private void choose(Optional<Path> compiler) {
    collection.ifPresent(one -> model.edit(all -> all.setHostCompiler(one, compiler)));
  }
}
