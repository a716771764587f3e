package org.cudabeans.debugger.views;

import java.awt.BorderLayout;
import java.awt.EventQueue;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.JTextField;
import javax.swing.table.DefaultTableCellRenderer;
import javax.swing.table.DefaultTableModel;
import org.cudabeans.debugger.session.CudaSession;
import org.cudabeans.support.ui.Controls;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;

/** A table of expressions across the lanes of the warp in focus. */
@Messages({
  "WarpWatchLabel=Warp Watch e&xpressions (a; b):",
  "WarpWatchName=Warp Watch",
  "LaneColumn=Lane"
})
final class WarpWatch extends JPanel {
  private static final long serialVersionUID = 1;
  private static final int LANES = 32;
  private static final int LANE_COLUMN_WIDTH = 44;

  /** Long enough that a user who steps quickly does not wait for all lanes each time. */
  private static final int DELAY_MILLIS = 200;

  private final JTextField expressions = new JTextField("threadIdx.x");
  private final DefaultTableModel model = new DefaultTableModel();
  private final JTable table = new JTable(model);
  private final RequestProcessor.Task reading =
      new RequestProcessor(WarpWatch.class).create(this::read);
  private volatile Optional<CudaSession> session = Optional.empty();
  private volatile List<String> columns = List.of();

  WarpWatch() {
    super(new BorderLayout());
    JPanel head = new JPanel(new BorderLayout(0, 2));
    head.setBorder(BorderFactory.createEmptyBorder(8, 6, 4, 6));
    head.add(Controls.labelFor(expressions, Bundle.WarpWatchLabel()), BorderLayout.NORTH);
    head.add(expressions, BorderLayout.CENTER);
    expressions.getAccessibleContext().setAccessibleName(Bundle.WarpWatchName());
    expressions.addActionListener(event -> show(session));
    table.setDefaultEditor(Object.class, null);
    table.setDefaultRenderer(Object.class, Controls.plain(new DefaultTableCellRenderer()));
    if (table.getTableHeader().getDefaultRenderer() instanceof JLabel header) {
      Controls.plain(header);
    }
    table.getAccessibleContext().setAccessibleName(Bundle.WarpWatchName());
    add(head, BorderLayout.NORTH);
    add(new JScrollPane(table), BorderLayout.CENTER);
  }

  /** Takes a session that stands in a kernel, or none. */
  void show(Optional<CudaSession> halted) {
    session = halted;
    columns =
        Stream.of(expressions.getText().split(";", -1))
            .map(String::strip)
            .filter(text -> !text.isEmpty())
            .toList();
    table.setEnabled(false);
    reading.schedule(DELAY_MILLIS);
  }

  private void read() {
    List<String> wanted = columns;
    Map<Integer, List<String>> lanes =
        session
            .flatMap(live -> live.ask(debugger -> debugger.acrossWarp(wanted)))
            .orElse(new TreeMap<>());
    EventQueue.invokeLater(() -> display(wanted, lanes));
  }

  private void display(List<String> headings, Map<Integer, List<String>> lanes) {
    model.setRowCount(0);
    model.setColumnIdentifiers(rowOf(Bundle.LaneColumn(), headings));
    for (int lane = 0; lane < LANES && !lanes.isEmpty(); lane++) {
      model.addRow(rowOf(String.valueOf(lane), lanes.getOrDefault(lane, List.of())));
    }
    table.getColumnModel().getColumn(0).setMaxWidth(LANE_COLUMN_WIDTH);
    table.setEnabled(true);
  }

  private static Object[] rowOf(String first, List<String> others) {
    return Stream.concat(Stream.of(first), others.stream()).toArray();
  }
}
