package org.cudabeans.support.kernels;

import java.awt.Component;
import java.awt.EventQueue;
import java.awt.KeyboardFocusManager;
import java.awt.event.ActionEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.swing.AbstractAction;
import javax.swing.JTable;
import javax.swing.KeyStroke;
import javax.swing.ListSelectionModel;
import javax.swing.table.AbstractTableModel;
import javax.swing.table.DefaultTableCellRenderer;
import javax.swing.table.JTableHeader;
import javax.swing.table.TableColumn;
import org.cudabeans.support.ui.Controls;
import org.cudabeans.toolchain.kernels.Kernel;
import org.jspecify.annotations.Nullable;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.FileUtil;
import org.openide.text.Line;
import org.openide.text.NbDocument;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;

/** Kernels and what they use, one in each row. */
@Messages({
  "KernelColumn=Kernel",
  "KernelTip=Double-click a kernel to go to its source",
  "RegistersColumn=Registers",
  "RegistersTip=Registers for each thread",
  "SharedColumn=Shared",
  "SharedTip=Bytes of static shared memory for each block",
  "ConstantColumn=Constant",
  "ConstantTip=Bytes of __constant__ variables in the kernel's source file",
  "LocalColumn=Local",
  "LocalTip=Bytes of local memory for each thread, spills included",
  "SpillsColumn=Spills",
  "SpillsTip=Bytes of spill stores plus spill loads"
})
final class KernelTable extends JTable {
  private static final RequestProcessor DISK = new RequestProcessor(KernelTable.class);

  private record Column(String title, String tip, Function<Kernel, Object> value) {}

  private static final List<Column> COLUMNS =
      List.of(
          new Column(Bundle.KernelColumn(), Bundle.KernelTip(), Kernel::name),
          new Column(Bundle.RegistersColumn(), Bundle.RegistersTip(), Kernel::registers),
          new Column(Bundle.SharedColumn(), Bundle.SharedTip(), Kernel::sharedMemory),
          new Column(Bundle.ConstantColumn(), Bundle.ConstantTip(), Kernel::constantMemory),
          new Column(Bundle.LocalColumn(), Bundle.LocalTip(), Kernel::localMemory),
          new Column(
              Bundle.SpillsColumn(),
              Bundle.SpillsTip(),
              kernel -> kernel.spillStores() + kernel.spillLoads()));

  private final Rows rows = new Rows();

  KernelTable() {
    setModel(rows);
    setAutoCreateRowSorter(true);
    setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
    setDefaultRenderer(String.class, Controls.plain(new DefaultTableCellRenderer()));
    setFillsViewportHeight(true);
    getTableHeader().setReorderingAllowed(false);
    getAccessibleContext().setAccessibleName(Bundle.KernelsTitle());
    setFocusTraversalKeys(KeyboardFocusManager.FORWARD_TRAVERSAL_KEYS, null);
    setFocusTraversalKeys(KeyboardFocusManager.BACKWARD_TRAVERSAL_KEYS, null);
    sizeColumns();
    getInputMap(WHEN_ANCESTOR_OF_FOCUSED_COMPONENT).put(KeyStroke.getKeyStroke("ENTER"), "open");
    getActionMap()
        .put(
            "open",
            new AbstractAction() {
              @Override
              public void actionPerformed(ActionEvent event) {
                selected().ifPresent(KernelTable::open);
              }
            });
    addMouseListener(
        new MouseAdapter() {
          @Override
          public void mouseClicked(MouseEvent event) {
            if (event.getClickCount() == 2 && rowAtPoint(event.getPoint()) >= 0) {
              selected().ifPresent(KernelTable::open);
            }
          }
        });
  }

  /** A number gets the width of its heading and a sort arrow; the name gets the rest. */
  private void sizeColumns() {
    int em = getFont().getSize();
    for (int i = 1; i < COLUMNS.size(); i++) {
      TableColumn column = getColumnModel().getColumn(i);
      Component heading =
          getTableHeader()
              .getDefaultRenderer()
              .getTableCellRendererComponent(this, column.getHeaderValue(), false, false, -1, i);
      column.setMinWidth(heading.getPreferredSize().width + em);
      column.setMaxWidth(column.getMinWidth());
    }
  }

  @Override
  protected JTableHeader createDefaultTableHeader() {
    return new JTableHeader(columnModel) {
      @Override
      public @Nullable String getToolTipText(MouseEvent event) {
        int column = columnAtPoint(event.getPoint());
        return column < 0 ? null : COLUMNS.get(column).tip();
      }
    };
  }

  /** A template's name seldom fits its cell, and two files may use the same name. */
  @Override
  @Messages({
    "# {0} - kernel",
    "# {1} - file",
    "# {2} - line",
    "RowTip=Kernel {0} at {1}:{2,number,0}"
  })
  public @Nullable String getToolTipText(MouseEvent event) {
    return kernelAt(rowAtPoint(event.getPoint()))
        .map(kernel -> Bundle.RowTip(kernel.name(), kernel.file(), kernel.line()))
        .orElse(null);
  }

  /** Keeps the order, and the selection if that kernel is still there. */
  void display(List<Kernel> kernels) {
    Optional<String> before = selected().map(Kernel::name);
    clearSelection();
    rows.kernels = kernels;
    rows.fireTableDataChanged();
    if (!kernels.isEmpty()) {
      int kept = before.map(kernels.stream().map(Kernel::name).toList()::indexOf).orElse(-1);
      changeSelection(kept < 0 ? 0 : convertRowIndexToView(kept), 0, false, false);
    }
  }

  Optional<Kernel> selected() {
    return kernelAt(getSelectedRow());
  }

  private Optional<Kernel> kernelAt(int row) {
    return row < 0 ? Optional.empty() : Optional.of(rows.kernels.get(convertRowIndexToModel(row)));
  }

  private static void open(Kernel kernel) {
    DISK.execute(
        () -> {
          FileObject file = FileUtil.toFileObject(FileUtil.normalizeFile(kernel.file().toFile()));
          if (file != null) {
            EventQueue.invokeLater(
                () ->
                    NbDocument.openDocument(
                        file,
                        Math.max(kernel.line() - 1, 0),
                        0,
                        Line.ShowOpenType.OPEN,
                        Line.ShowVisibilityType.FOCUS));
          }
        });
  }

  private static final class Rows extends AbstractTableModel {
    private List<Kernel> kernels = List.of();

    @Override
    public int getRowCount() {
      return kernels.size();
    }

    @Override
    public int getColumnCount() {
      return COLUMNS.size();
    }

    @Override
    public String getColumnName(int column) {
      return COLUMNS.get(column).title();
    }

    @Override
    public Class<?> getColumnClass(int column) {
      return column == 0 ? String.class : Integer.class;
    }

    @Override
    public Object getValueAt(int row, int column) {
      return COLUMNS.get(column).value().apply(kernels.get(row));
    }
  }
}
