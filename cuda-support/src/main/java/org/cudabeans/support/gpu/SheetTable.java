package org.cudabeans.support.gpu;

import java.awt.Component;
import java.awt.Font;
import java.awt.KeyboardFocusManager;
import java.util.ArrayList;
import java.util.List;
import javax.swing.BorderFactory;
import javax.swing.JTable;
import javax.swing.UIManager;
import javax.swing.table.AbstractTableModel;
import javax.swing.table.DefaultTableCellRenderer;
import org.cudabeans.support.ui.Controls;
import org.cudabeans.toolchain.device.DeviceSheet;
import org.openide.util.NbBundle.Messages;

/** A device's properties under the headings of their groups. */
@Messages({"PropertyColumn=Property", "ValueColumn=Value", "TableName=Properties"})
final class SheetTable extends JTable {
  private record Line(String label, String value, List<String> attributes, boolean isHeading) {}

  private final Lines lines = new Lines();

  SheetTable() {
    setModel(lines);
    setDefaultRenderer(Object.class, Controls.plain(new Cell()));
    setFillsViewportHeight(true);
    getTableHeader().setReorderingAllowed(false);
    getAccessibleContext().setAccessibleName(Bundle.TableName());
    // Tab leaves the table, in place of visiting each cell.
    setFocusTraversalKeys(KeyboardFocusManager.FORWARD_TRAVERSAL_KEYS, null);
    setFocusTraversalKeys(KeyboardFocusManager.BACKWARD_TRAVERSAL_KEYS, null);
  }

  void display(List<DeviceSheet.Group> groups) {
    lines.all.clear();
    for (DeviceSheet.Group group : groups) {
      lines.all.add(new Line(group.title(), "", List.of(), true));
      for (DeviceSheet.Row row : group.rows()) {
        lines.all.add(new Line(row.label(), row.value(), row.attributes(), false));
      }
    }
    lines.fireTableDataChanged();
  }

  private static final class Lines extends AbstractTableModel {
    private final List<Line> all = new ArrayList<>();

    @Override
    public int getRowCount() {
      return all.size();
    }

    @Override
    public int getColumnCount() {
      return 2;
    }

    @Override
    public String getColumnName(int column) {
      return column == 0 ? Bundle.PropertyColumn() : Bundle.ValueColumn();
    }

    @Override
    public String getValueAt(int row, int column) {
      return column == 0 ? all.get(row).label() : all.get(row).value();
    }
  }

  private final class Cell extends DefaultTableCellRenderer {
    @Override
    public Component getTableCellRendererComponent(
        JTable table, Object value, boolean selected, boolean focused, int row, int column) {
      Line line = lines.all.get(row);
      setBackground(line.isHeading() ? UIManager.getColor("Panel.background") : null);
      super.getTableCellRendererComponent(table, value, selected, focused, row, column);
      setFont(table.getFont().deriveFont(line.isHeading() ? Font.BOLD : Font.PLAIN));
      setBorder(BorderFactory.createEmptyBorder(0, line.isHeading() || column > 0 ? 6 : 20, 0, 6));
      setToolTipText(line.attributes().isEmpty() ? null : String.join(", ", line.attributes()));
      return this;
    }
  }
}
