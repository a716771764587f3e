package org.cudabeans.support.kernels;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import javax.swing.BorderFactory;
import javax.swing.JLabel;
import javax.swing.JPanel;
import org.cudabeans.support.ui.Paragraph;
import org.cudabeans.toolchain.kernels.Occupancy;
import org.openide.util.NbBundle.Messages;

/** The occupancy plot, with the picked and the best block size in words. */
@Messages({
  "# {0} - block size",
  "# {1} - occupancy",
  "# {2} - blocks",
  "# {3} - resources",
  "Reading={0,number,0} threads: {1,number,percent} occupancy, {2,choice,1#1 block|1<{2} blocks}, limited by {3}",
  "# {0} - block size",
  "# {1} - resources",
  "CannotLaunch={0,number,0} threads: cannot be launched, for lack of {1}",
  "# {0} - block size",
  "BestIsFull=Best: {0,number,0} threads, full occupancy",
  "# {0} - block size",
  "# {1} - occupancy",
  "# {2} - resources",
  "Best=Best: {0,number,0} threads, {1,number,percent}, limited by {2}",
  "NoSizeFits=No block size can be launched."
})
final class OccupancyPanel extends JPanel {
  private static final Comparator<Occupancy> AS_CUDA_CHOOSES =
      Comparator.comparingInt(Occupancy::warps).thenComparingInt(Occupancy::blockSize);

  private final OccupancyPlot plot = new OccupancyPlot(this::describePick);
  private final Paragraph picked = new Paragraph("", 2, 1);
  private final JLabel best = new JLabel();

  OccupancyPanel() {
    super(new BorderLayout(0, 2));
    add(picked, BorderLayout.NORTH);
    add(best, BorderLayout.SOUTH);
    add(plot, BorderLayout.CENTER);
    setBorder(BorderFactory.createEmptyBorder(4, 6, 2, 6));
    // The divider must not move with the length of a reading.
    setMinimumSize(new Dimension(0, 0));
    setPreferredSize(new Dimension(0, 0));
  }

  void display(List<Occupancy> curve) {
    plot.display(curve);
    describePick();
    best.setText(curve.stream().max(AS_CUDA_CHOOSES).map(OccupancyPanel::advice).orElse(""));
    best.setToolTipText(curve.isEmpty() ? null : best.getText());
  }

  private void describePick() {
    picked.setText(plot.picked().map(OccupancyPanel::reading).orElse(""));
    plot.getAccessibleContext().setAccessibleDescription(picked.getText());
  }

  private static String reading(Occupancy point) {
    return point.blocks() == 0
        ? Bundle.CannotLaunch(point.blockSize(), limits(point))
        : Bundle.Reading(point.blockSize(), point.fraction(), point.blocks(), limits(point));
  }

  private static String advice(Occupancy top) {
    if (top.blocks() == 0) {
      return Bundle.NoSizeFits();
    }
    return top.fraction() < 1
        ? Bundle.Best(top.blockSize(), top.fraction(), limits(top))
        : Bundle.BestIsFull(top.blockSize());
  }

  private static String limits(Occupancy point) {
    return point.limits().stream()
        .map(Occupancy.Limit::displayName)
        .collect(Collectors.joining(", "));
  }
}
