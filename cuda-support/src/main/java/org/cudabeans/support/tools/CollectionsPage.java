package org.cudabeans.support.tools;

import java.awt.BorderLayout;
import java.awt.EventQueue;
import java.awt.GridBagLayout;
import java.awt.GridLayout;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.DefaultListModel;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.ListSelectionModel;
import javax.swing.event.ChangeListener;
import org.cudabeans.support.tools.CollectionsModel.Entry;
import org.cudabeans.support.tools.CollectionsModel.Listing;
import org.cudabeans.support.ui.Controls;
import org.cudabeans.support.ui.Notice;
import org.cudabeans.support.ui.TextRows;
import org.cudabeans.toolchain.toolkit.ListedCollection;
import org.jspecify.annotations.Nullable;
import org.openide.DialogDisplayer;
import org.openide.NotifyDescriptor;
import org.openide.filesystems.FileChooserBuilder;
import org.openide.util.NbBundle.Messages;

/** The list of tool collections with its buttons, and the selected one's details below. */
@Messages({
  "CollectionsLabel=&Tool Collections:",
  "AddCollection=A&dd...",
  "RemoveCollection=Re&move",
  "RenameCollection=Re&name...",
  "SetDefault=Set as Defa&ult",
  "Rescan=&Rescan",
  "InstallButton=In&stall Toolkit...",
  "Scanning=Checking the tools...",
  "AddTitle=Add a Toolkit's Folder or an nvcc",
  "RenameTitle=Rename Tool Collection",
  "RenameLabel=&Name:",
  "# {0} - name",
  "MarkedDefault={0} (default)",
  "# {0} - name",
  "MarkedBroken={0} - cannot build",
  "NoToolkitHere=No CUDA toolkit of release 12 or later was found, so nothing can be built yet."
      + " Install one, which needs no GPU, or add one that is in an unusual folder."
})
final class CollectionsPage extends JPanel {
  private final CollectionsModel model;
  private final ChangeListener onOutsideChange;
  private final DefaultListModel<Entry> entries = new DefaultListModel<>();
  private final JList<Entry> list = new JList<>(entries);
  private final Notice notice = new Notice();
  private final JLabel progress = new JLabel(" ");
  private final CollectionDetails details;
  private final JButton remove;
  private final JButton rename;
  private final JButton setDefault;
  private final JButton install = Controls.button(Bundle.InstallButton(), InstallToolkit::offer);
  private @Nullable Listing shown;

  CollectionsPage(CollectionsModel model) {
    super(new BorderLayout(0, 10));
    this.model = model;
    onOutsideChange = event -> EventQueue.invokeLater(model::reload);
    details = new CollectionDetails(model);
    remove = editButton(Bundle.RemoveCollection(), one -> model.edit(all -> all.remove(one)));
    rename = editButton(Bundle.RenameCollection(), this::askForName);
    setDefault = editButton(Bundle.SetDefault(), one -> model.edit(all -> all.setDefault(one)));

    list.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
    list.setVisibleRowCount(5);
    list.setCellRenderer(new TextRows<>(entry -> caption(entry.collection())));
    list.addListSelectionListener(event -> showSelection());

    JPanel installBox = new JPanel(new GridBagLayout());
    installBox.add(install);
    JPanel top = new JPanel(new BorderLayout());
    top.add(notice, BorderLayout.NORTH);
    top.add(listWithButtons(), BorderLayout.CENTER);
    notice.add(installBox, BorderLayout.LINE_END);
    setBorder(BorderFactory.createEmptyBorder(10, 10, 4, 10));
    add(top, BorderLayout.NORTH);
    add(details, BorderLayout.CENTER);
    model.addChangeListener(event -> showModel());
    showSelection();
  }

  @Override
  public void addNotify() {
    super.addNotify();
    CollectionChanges.addListener(onOutsideChange);
  }

  @Override
  public void removeNotify() {
    CollectionChanges.removeListener(onOutsideChange);
    super.removeNotify();
  }

  static String caption(ListedCollection collection) {
    String name =
        collection.isDefault() ? Bundle.MarkedDefault(collection.name()) : collection.name();
    return collection.problem().isPresent() ? Bundle.MarkedBroken(name) : name;
  }

  private JPanel listWithButtons() {
    JPanel buttons = new JPanel(new GridLayout(0, 1, 0, 4));
    buttons.add(Controls.button(Bundle.AddCollection(), this::askForPlace));
    buttons.add(remove);
    buttons.add(rename);
    buttons.add(setDefault);
    buttons.add(Controls.button(Bundle.Rescan(), model::rescan));
    JPanel heading = new JPanel(new BorderLayout());
    heading.add(Controls.labelFor(list, Bundle.CollectionsLabel()), BorderLayout.LINE_START);
    heading.add(progress, BorderLayout.LINE_END);
    JPanel panel = new JPanel(new BorderLayout(8, 4));
    panel.add(heading, BorderLayout.NORTH);
    panel.add(new JScrollPane(list), BorderLayout.CENTER);
    panel.add(buttons, BorderLayout.LINE_END);
    return panel;
  }

  private JButton editButton(String caption, Consumer<ListedCollection> effect) {
    return Controls.button(caption, () -> selected().map(Entry::collection).ifPresent(effect));
  }

  private Optional<Entry> selected() {
    return Optional.ofNullable(list.getSelectedValue());
  }

  private void askForPlace() {
    File place =
        new FileChooserBuilder(CollectionsPage.class).setTitle(Bundle.AddTitle()).showOpenDialog();
    if (place != null) {
      model.edit(all -> all.add(place.toPath()));
    }
  }

  private void askForName(ListedCollection collection) {
    NotifyDescriptor.InputLine question =
        new NotifyDescriptor.InputLine(Bundle.RenameLabel(), Bundle.RenameTitle());
    question.setInputText(collection.name());
    if (NotifyDescriptor.OK_OPTION.equals(DialogDisplayer.getDefault().notify(question))) {
      String name = question.getInputText();
      model.edit(all -> all.rename(collection, name));
    }
  }

  private void showModel() {
    progress.setText(model.isBusy() ? Bundle.Scanning() : " ");
    if (model.isBusy()) {
      return;
    }
    Listing listing = model.listing();
    Optional<Entry> wanted = entryToSelect(listing.entries());
    shown = listing;
    entries.clear();
    entries.addAll(listing.entries());
    wanted.ifPresent(entry -> list.setSelectedValue(entry, true));
    boolean none =
        listing.failure().isEmpty()
            && listing.entries().stream()
                .flatMap(entry -> entry.collection().toolkit().stream())
                .noneMatch(toolkit -> toolkit.release().isSupported());
    install.setVisible(none);
    notice.setMessage(none ? Optional.of(Bundle.NoToolkitHere()) : listing.failure());
  }

  /** One that has just appeared, else the selected one, else the default, else the first. */
  private Optional<Entry> entryToSelect(List<Entry> fresh) {
    List<Path> before =
        (shown == null ? fresh : shown.entries()).stream().map(CollectionsPage::nvcc).toList();
    Optional<Path> current = selected().map(CollectionsPage::nvcc);
    return Stream.<Predicate<Entry>>of(
            entry -> !before.contains(nvcc(entry)),
            entry -> current.equals(Optional.of(nvcc(entry))),
            entry -> entry.collection().isDefault(),
            entry -> true)
        .flatMap(preference -> fresh.stream().filter(preference))
        .findFirst();
  }

  private static Path nvcc(Entry entry) {
    return entry.collection().nvcc();
  }

  private void showSelection() {
    Optional<Entry> entry = selected();
    remove.setEnabled(entry.isPresent());
    rename.setEnabled(entry.isPresent());
    setDefault.setEnabled(entry.flatMap(one -> one.collection().tools()).isPresent());
    details.display(entry);
  }
}
