package org.cudabeans.support.kernels;

import java.awt.Color;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.event.FocusEvent;
import java.awt.event.FocusListener;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.List;
import java.util.Optional;
import javax.swing.JPanel;
import javax.swing.UIManager;
import org.cudabeans.toolchain.kernels.Occupancy;
import org.openide.awt.GraphicsUtils;
import org.openide.util.NbBundle.Messages;

/** A bar for each block size, one of which is picked with the mouse or the arrow keys. */
@Messages("PlotName=Occupancy by block size")
final class OccupancyPlot extends JPanel {
  private static final Color BAR = new Color(0x159566);
  private static final Color PICKED_BAR = new Color(0xE2A93B);
  private static final int WARP = 32;
  private static final int GAP = 4;

  private final Runnable onPick;
  private List<Occupancy> curve = List.of();
  private int pickedWarps = 256 / WARP;

  OccupancyPlot(Runnable onPick) {
    this.onPick = onPick;
    setFocusable(true);
    getAccessibleContext().setAccessibleName(Bundle.PlotName());
    Pointer pointer = new Pointer();
    addMouseListener(pointer);
    addMouseMotionListener(pointer);
    addFocusListener(pointer);
    addKeyListener(
        new KeyAdapter() {
          @Override
          public void keyPressed(KeyEvent event) {
            pick(
                switch (event.getKeyCode()) {
                  case KeyEvent.VK_LEFT -> pickedIndex() - 1;
                  case KeyEvent.VK_RIGHT -> pickedIndex() + 1;
                  case KeyEvent.VK_HOME -> 0;
                  case KeyEvent.VK_END -> curve.size() - 1;
                  default -> -1;
                });
          }
        });
  }

  void display(List<Occupancy> fresh) {
    curve = fresh;
    repaint();
  }

  Optional<Occupancy> picked() {
    return curve.isEmpty() ? Optional.empty() : Optional.of(curve.get(pickedIndex()));
  }

  private int pickedIndex() {
    return Math.min(pickedWarps, curve.size()) - 1;
  }

  private void pick(int index) {
    if (index >= 0 && index < curve.size()) {
      pickedWarps = index + 1;
      repaint();
      onPick.run();
    }
  }

  /** The room for the bars, which is a whole number of pixels for each. */
  private Rectangle area() {
    FontMetrics font = getFontMetrics(getFont());
    int left = font.stringWidth("100%") + 2 * GAP;
    int top = font.getHeight() / 2 + GAP;
    int step = Math.max(2, (getWidth() - left - font.stringWidth("10") - GAP) / curve.size());
    return new Rectangle(
        left, top, step * curve.size(), getHeight() - top - font.getHeight() - GAP);
  }

  @Override
  protected void paintComponent(Graphics graphics) {
    super.paintComponent(graphics);
    if (curve.isEmpty()) {
      return;
    }
    Graphics2D pen = (Graphics2D) graphics.create();
    GraphicsUtils.configureDefaultRenderingHints(pen);
    Rectangle area = area();
    paintScale(pen, area);
    paintBars(pen, area);
    pen.dispose();
    if (isFocusOwner()) {
      graphics.setColor(UIManager.getColor("Table.selectionBackground"));
      graphics.drawRect(0, 0, getWidth() - 1, getHeight() - 1);
    }
  }

  private void paintScale(Graphics2D pen, Rectangle area) {
    FontMetrics font = pen.getFontMetrics();
    Color ink = getForeground();
    int stride = area.height < 5 * font.getHeight() ? 50 : 25;
    for (int percent = 0; percent <= 100; percent += stride) {
      int y = area.y + area.height - barHeight(area, percent / 100.0);
      pen.setColor(new Color(ink.getRed(), ink.getGreen(), ink.getBlue(), percent == 0 ? 160 : 50));
      pen.fillRect(area.x, y, area.width, 1);
      pen.setColor(ink);
      String label = percent + "%";
      pen.drawString(label, area.x - GAP - font.stringWidth(label), y + font.getAscent() / 2 - 1);
    }
  }

  private void paintBars(Graphics2D pen, Rectangle area) {
    FontMetrics font = pen.getFontMetrics();
    int step = area.width / curve.size();
    int gap = Math.max(1, step / 5);
    int bottom = area.y + area.height;
    int labelEvery = 1;
    while (labelEvery * step < font.stringWidth("1024") + 2 * GAP) {
      labelEvery *= 2;
    }
    for (int i = 0; i < curve.size(); i++) {
      int x = area.x + i * step;
      // A block that cannot be launched keeps a stub, so that it can be seen to be picked.
      int height = Math.max(i == pickedIndex() ? 2 : 0, barHeight(area, curve.get(i).fraction()));
      pen.setColor(i == pickedIndex() ? PICKED_BAR : BAR);
      pen.fillRect(x + gap, bottom - height, step - gap, height);
      if ((i + 1) % labelEvery == 0) {
        String label = String.valueOf(curve.get(i).blockSize());
        pen.setColor(getForeground());
        pen.drawString(
            label, x + (step + gap - font.stringWidth(label)) / 2, bottom + font.getAscent() + 2);
      }
    }
  }

  private static int barHeight(Rectangle area, double fraction) {
    return (int) Math.round(area.height * fraction);
  }

  private final class Pointer extends MouseAdapter implements FocusListener {
    @Override
    public void mouseMoved(MouseEvent event) {
      if (!curve.isEmpty()) {
        Rectangle area = area();
        pick(Math.floorDiv(event.getX() - area.x, area.width / curve.size()));
      }
    }

    @Override
    public void mousePressed(MouseEvent event) {
      requestFocusInWindow();
    }

    @Override
    public void focusGained(FocusEvent event) {
      repaint();
    }

    @Override
    public void focusLost(FocusEvent event) {
      repaint();
    }
  }
}
