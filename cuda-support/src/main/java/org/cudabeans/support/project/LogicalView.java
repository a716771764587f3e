package org.cudabeans.support.project;

import java.awt.datatransfer.Transferable;
import java.util.List;
import javax.swing.Action;
import org.jspecify.annotations.Nullable;
import org.netbeans.api.project.Project;
import org.netbeans.api.project.ProjectUtils;
import org.netbeans.spi.project.ui.LogicalViewProvider;
import org.netbeans.spi.project.ui.support.CommonProjectActions;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.FileUtil;
import org.openide.loaders.DataFolder;
import org.openide.nodes.AbstractNode;
import org.openide.nodes.Node;
import org.openide.util.NbBundle.Messages;
import org.openide.util.datatransfer.PasteType;
import org.openide.util.lookup.Lookups;

/** The project in the Projects window: its folder, less settings and build output. */
@ActionReferences({
  @ActionReference(
      path = LogicalView.MENU,
      id =
          @ActionID(
              category = "Project",
              id = "org.netbeans.modules.project.ui.NewFile$WithSubMenu"),
      position = 100,
      separatorAfter = 150),
  @ActionReference(
      path = LogicalView.MENU,
      id = @ActionID(category = "Project", id = "org.netbeans.modules.project.ui.BuildProject"),
      position = 200),
  @ActionReference(
      path = LogicalView.MENU,
      id = @ActionID(category = "Project", id = "org.netbeans.modules.project.ui.RebuildProject"),
      position = 300),
  @ActionReference(
      path = LogicalView.MENU,
      id = @ActionID(category = "Project", id = "org.netbeans.modules.project.ui.CleanProject"),
      position = 400,
      separatorAfter = 450),
  @ActionReference(
      path = LogicalView.MENU,
      id = @ActionID(category = "Project", id = "org.netbeans.modules.project.ui.RunProject"),
      position = 500),
  @ActionReference(
      path = LogicalView.MENU,
      id =
          @ActionID(
              category = "Project",
              id = "org.netbeans.modules.project.ui.actions.ActiveConfigAction"),
      position = 600,
      separatorAfter = 650),
  @ActionReference(
      path = LogicalView.MENU,
      id = @ActionID(category = "Project", id = "org.netbeans.modules.project.ui.CloseProject"),
      position = 800,
      separatorAfter = 850),
  @ActionReference(
      path = LogicalView.MENU,
      id = @ActionID(category = "Edit", id = "org.openide.actions.FindAction"),
      position = 900),
  @ActionReference(
      path = LogicalView.MENU,
      id = @ActionID(category = "Edit", id = "org.openide.actions.PasteAction"),
      position = 950,
      separatorAfter = 955),
  @ActionReference(
      path = LogicalView.MENU,
      id = @ActionID(category = "Project", id = "org.netbeans.modules.project.ui.RenameProject"),
      position = 1000),
  @ActionReference(
      path = LogicalView.MENU,
      id = @ActionID(category = "Project", id = "org.netbeans.modules.project.ui.MoveProject"),
      position = 1100),
  @ActionReference(
      path = LogicalView.MENU,
      id = @ActionID(category = "Project", id = "org.netbeans.modules.project.ui.CopyProject"),
      position = 1200),
  @ActionReference(
      path = LogicalView.MENU,
      id = @ActionID(category = "Project", id = "org.netbeans.modules.project.ui.DeleteProject"),
      position = 1300,
      separatorAfter = 1305),
  @ActionReference(
      path = LogicalView.MENU,
      id = @ActionID(category = "Project", id = "org.netbeans.modules.project.ui.CustomizeProject"),
      position = 2000)
})
final class LogicalView implements LogicalViewProvider {
  static final String MENU = "Projects/" + IdeProject.TYPE + "/Actions";

  private final Project project;

  LogicalView(Project project) {
    this.project = project;
  }

  @Override
  @Messages({"# {0} - folder", "ProjectTooltip=CUDA project in {0}"})
  public Node createLogicalView() {
    FileObject directory = project.getProjectDirectory();
    DataFolder folder = DataFolder.findFolder(directory);
    Node folderNode = folder.getNodeDelegate();
    AbstractNode root =
        new AbstractNode(
            folder.createNodeChildren(new ShownFiles(directory)),
            Lookups.fixed(project, folder, directory)) {
          @Override
          public Action[] getActions(boolean context) {
            return CommonProjectActions.forType(IdeProject.TYPE);
          }

          @Override
          protected void createPasteTypes(Transferable files, List<PasteType> types) {
            types.addAll(List.of(folderNode.getPasteTypes(files)));
          }

          @Override
          public @Nullable PasteType getDropType(Transferable files, int action, int index) {
            return folderNode.getDropType(files, action, index);
          }
        };
    root.setName(directory.getNameExt());
    root.setDisplayName(ProjectUtils.getInformation(project).getDisplayName());
    root.setShortDescription(Bundle.ProjectTooltip(FileUtil.getFileDisplayName(directory)));
    root.setIconBaseWithExtension(IdeProject.ICON);
    return root;
  }

  @Override
  public @Nullable Node findPath(Node root, Object target) {
    return target instanceof FileObject file ? find(root, file) : null;
  }

  private static @Nullable Node find(Node node, FileObject target) {
    FileObject file = node.getLookup().lookup(FileObject.class);
    if (target.equals(file)) {
      return node;
    }
    if (file == null || !FileUtil.isParentOf(file, target)) {
      return null;
    }
    for (Node child : node.getChildren().getNodes(true)) {
      Node found = find(child, target);
      if (found != null) {
        return found;
      }
    }
    return null;
  }
}
