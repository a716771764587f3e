package org.cudabeans.support.kernels;

import java.awt.Dimension;
import java.util.Optional;
import javax.swing.DefaultComboBoxModel;
import javax.swing.JComboBox;
import org.cudabeans.support.ui.TextRows;

/** Chooses a {@link Chip}, and keeps what the user chose apart from what was only proposed. */
public final class ChipBox extends JComboBox<Chip> {
  private Optional<Chip> wanted = Optional.empty();

  public ChipBox(Runnable onChoice) {
    setRenderer(new TextRows<>(Chip::name));
    setEnabled(false);
    addActionListener(
        event -> {
          wanted = Optional.ofNullable(getItemAt(getSelectedIndex()));
          onChoice.run();
        });
  }

  /** A GPU's long name is cut before a neighbour is pushed out. */
  @Override
  public Dimension getMinimumSize() {
    return new Dimension(0, super.getMinimumSize().height);
  }

  @Override
  public Dimension getMaximumSize() {
    return getPreferredSize();
  }

  public Optional<Chip> wanted() {
    return wanted;
  }

  public void display(Chip.Offer offer) {
    DefaultComboBoxModel<Chip> chips = new DefaultComboBoxModel<>(offer.all().toArray(Chip[]::new));
    chips.setSelectedItem(offer.chosen());
    setModel(chips);
    setEnabled(true);
  }
}
