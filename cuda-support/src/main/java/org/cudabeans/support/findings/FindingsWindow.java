package org.cudabeans.support.findings;

import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.io.File;
import java.util.List;
import java.util.Optional;
import javax.swing.BorderFactory;
import javax.swing.JScrollPane;
import javax.swing.JTree;
import javax.swing.KeyStroke;
import javax.swing.tree.DefaultMutableTreeNode;
import javax.swing.tree.DefaultTreeCellRenderer;
import javax.swing.tree.DefaultTreeModel;
import javax.swing.tree.TreeSelectionModel;
import org.cudabeans.support.run.SourceLink;
import org.cudabeans.support.ui.Controls;
import org.cudabeans.support.ui.Notice;
import org.cudabeans.support.ui.Paragraph;
import org.cudabeans.toolchain.checks.Finding;
import org.cudabeans.toolchain.diagnostics.Diagnostic;
import org.jspecify.annotations.Nullable;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.util.ImageUtilities;
import org.openide.util.NbBundle.Messages;
import org.openide.windows.TopComponent;
import org.openide.windows.WindowManager;

/** Window > Findings: what the last run with checks found. */
@TopComponent.Description(
    preferredID = FindingsWindow.ID,
    iconBase = Notice.ICON,
    persistenceType = TopComponent.PERSISTENCE_ALWAYS)
@TopComponent.Registration(mode = "output", openAtStartup = false, position = 1860)
@TopComponent.OpenActionRegistration(
    displayName = "#FindingsAction",
    preferredID = FindingsWindow.ID)
@ActionID(category = "Window", id = "org.cudabeans.support.findings.FindingsWindow")
@ActionReference(path = "Menu/Window", position = 873)
@Messages({
  "FindingsAction=Fi&ndings",
  "FindingsTitle=Findings",
  "NotChecked=Choose Run > Run with Checks to look for mistakes in a program's kernels.",
  "# {0} - project",
  "# {1} - how many findings",
  "Checked={0}: {1}"
})
public final class FindingsWindow extends TopComponent {
  static final String ID = "CudaFindings";
  private static final long serialVersionUID = 1;

  private final JTree tree = new JTree(new DefaultTreeModel(null));

  /** The selected row in full, since a row seldom has room for it. */
  private final Paragraph detail = new Paragraph("", 0, 20);

  private record Row(Diagnostic said) {
    @Override
    public String toString() {
      return (said.file().isEmpty()
              ? ""
              : new File(said.file()).getName() + ":" + said.line() + "  ")
          + said.text();
    }
  }

  public FindingsWindow() {
    setName(Bundle.FindingsTitle());
    tree.setRootVisible(false);
    tree.setShowsRootHandles(true);
    tree.setToggleClickCount(0);
    tree.setCellRenderer(Controls.plain(new Renderer()));
    tree.getAccessibleContext().setAccessibleName(Bundle.FindingsTitle());
    tree.getSelectionModel().setSelectionMode(TreeSelectionModel.SINGLE_TREE_SELECTION);
    tree.addTreeSelectionListener(
        event -> selected().ifPresent(said -> detail.setText(said.text())));
    tree.registerKeyboardAction(
        event -> follow(), KeyStroke.getKeyStroke(KeyEvent.VK_ENTER, 0), WHEN_FOCUSED);
    tree.addMouseListener(
        new MouseAdapter() {
          @Override
          public void mouseClicked(MouseEvent event) {
            if (tree.getRowForLocation(event.getX(), event.getY()) >= 0) {
              follow();
            }
          }
        });
    detail.setText(Bundle.NotChecked());
    detail.setBorder(BorderFactory.createEmptyBorder(4, 6, 4, 6));
    setLayout(new BorderLayout());
    add(new JScrollPane(tree), BorderLayout.CENTER);
    add(detail, BorderLayout.SOUTH);
  }

  /** It comes to the front only if there is something to see. */
  static void show(String project, List<Finding> findings) {
    FindingsWindow window = (FindingsWindow) WindowManager.getDefault().findTopComponent(ID);
    window.display(project, findings);
    if (!findings.isEmpty()) {
      window.open();
      window.requestVisible();
    }
  }

  private void display(String project, List<Finding> findings) {
    DefaultMutableTreeNode root = new DefaultMutableTreeNode();
    for (Finding finding : findings) {
      DefaultMutableTreeNode node = new DefaultMutableTreeNode(new Row(finding.message()));
      finding.notes().forEach(note -> node.add(new DefaultMutableTreeNode(new Row(note))));
      root.add(node);
    }
    tree.setModel(new DefaultTreeModel(root));
    for (int row = 0; row < tree.getRowCount(); row++) {
      tree.expandRow(row);
    }
    detail.setText(Bundle.Checked(project, Finding.summary(findings)));
    tree.setSelectionRow(0);
  }

  @Override
  protected void componentActivated() {
    tree.requestFocusInWindow();
  }

  private void follow() {
    selected()
        .filter(said -> !said.file().isEmpty())
        .map(SourceLink::new)
        .ifPresent(SourceLink::run);
  }

  private Optional<Diagnostic> selected() {
    return saidBy(tree.getLastSelectedPathComponent());
  }

  private static Optional<Diagnostic> saidBy(@Nullable Object node) {
    return node instanceof DefaultMutableTreeNode mutable
            && mutable.getUserObject() instanceof Row row
        ? Optional.of(row.said())
        : Optional.empty();
  }

  private static final class Renderer extends DefaultTreeCellRenderer {
    private static final long serialVersionUID = 1;

    @Override
    public Component getTreeCellRendererComponent(
        JTree tree,
        Object node,
        boolean selected,
        boolean expanded,
        boolean leaf,
        int row,
        boolean focused) {
      super.getTreeCellRendererComponent(tree, node, selected, expanded, leaf, row, focused);
      boolean error = saidBy(node).filter(said -> said.severity().equals("error")).isPresent();
      setIcon(error ? ImageUtilities.loadImageIcon(Notice.ICON, false) : null);
      return this;
    }
  }
}
