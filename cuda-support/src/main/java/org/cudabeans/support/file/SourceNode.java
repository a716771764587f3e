package org.cudabeans.support.file;

import java.awt.Image;
import java.util.Locale;
import javax.swing.Action;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.FileStateInvalidException;
import org.openide.filesystems.FileUIUtils;
import org.openide.loaders.DataNode;
import org.openide.nodes.Children;
import org.openide.util.ImageUtilities;
import org.openide.util.Utilities;

/** The icon and context menu of a {@link SourceFile}. */
@ActionReferences({
  @ActionReference(
      path = SourceNode.MENU,
      id = @ActionID(category = "System", id = "org.openide.actions.OpenAction"),
      position = 100,
      separatorAfter = 150),
  @ActionReference(
      path = SourceNode.MENU,
      id = @ActionID(category = "Edit", id = "org.openide.actions.CutAction"),
      position = 200),
  @ActionReference(
      path = SourceNode.MENU,
      id = @ActionID(category = "Edit", id = "org.openide.actions.CopyAction"),
      position = 300,
      separatorAfter = 350),
  @ActionReference(
      path = SourceNode.MENU,
      id = @ActionID(category = "Edit", id = "org.openide.actions.DeleteAction"),
      position = 400),
  @ActionReference(
      path = SourceNode.MENU,
      id = @ActionID(category = "System", id = "org.openide.actions.RenameAction"),
      position = 500,
      separatorAfter = 550),
  @ActionReference(
      path = SourceNode.MENU,
      id = @ActionID(category = "System", id = "org.openide.actions.FileSystemAction"),
      position = 600),
  @ActionReference(
      path = SourceNode.MENU,
      id = @ActionID(category = "System", id = "org.openide.actions.ToolsAction"),
      position = 700),
  @ActionReference(
      path = SourceNode.MENU,
      id = @ActionID(category = "System", id = "org.openide.actions.PropertiesAction"),
      position = 800)
})
final class SourceNode extends DataNode {
  static final String MENU = "Loaders/" + SourceFile.CUDA + "/Actions";

  SourceNode(SourceFile file) {
    super(file, Children.LEAF, file.getLookup());
  }

  @Override
  public Action[] getActions(boolean context) {
    return Utilities.actionsForPath(MENU).toArray(Action[]::new);
  }

  @Override
  public Action getPreferredAction() {
    return getActions(false)[0];
  }

  /** A registration has one icon for a MIME type, but sources and headers share theirs. */
  @Override
  public Image getIcon(int type) {
    FileObject file = getDataObject().getPrimaryFile();
    Image icon = ImageUtilities.loadImage("org/cudabeans/support/file/" + iconName(file) + ".svg");
    try {
      return FileUIUtils.getImageDecorator(file.getFileSystem())
          .annotateIcon(icon, type, getDataObject().files());
    } catch (FileStateInvalidException deleted) {
      return icon;
    }
  }

  private static String iconName(FileObject file) {
    boolean header = file.getExt().toLowerCase(Locale.ROOT).contains("h");
    return switch (file.getMIMEType()) {
      case SourceFile.CUDA -> header ? "cuda-header" : "cuda-source";
      case SourceFile.CPP -> header ? "cpp-header" : "cpp-source";
      default -> "makefile";
    };
  }
}
