package org.cudabeans.support.file;

import java.io.IOException;
import java.util.Locale;
import javax.swing.Action;
import org.netbeans.modules.textmate.lexer.api.GrammarRegistration;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.MIMEResolver;
import org.openide.loaders.DataNode;
import org.openide.loaders.DataObject;
import org.openide.loaders.MultiDataObject;
import org.openide.loaders.MultiFileLoader;
import org.openide.nodes.Children;
import org.openide.nodes.Node;
import org.openide.util.NbBundle.Messages;
import org.openide.util.Utilities;

/**
 * A file of a CUDA project that opens in the editor. The resolver of C++ files and Makefiles comes
 * after those of NetBeans' own C/C++ support, so where that is installed it keeps its files.
 */
@Messages({"CudaFiles=CUDA Files", "CppFiles=C and C++ Files", "Makefiles=Makefiles"})
@MIMEResolver.ExtensionRegistration(
    displayName = "#CudaFiles",
    mimeType = SourceFile.CUDA,
    // NetBeans compares extensions exactly.
    extension = {"cu", "cU", "Cu", "CU", "cuh", "cuH", "cUh", "cUH", "Cuh", "CuH", "CUh", "CUH"},
    showInFileChooser = "#CudaFiles",
    position = 187)
@MIMEResolver.Registration(
    displayName = "#CppFiles",
    resource = "companion-files.xml",
    position = 1_000_900)
@DataObject.Registrations({
  @DataObject.Registration(mimeType = SourceFile.CUDA, displayName = "#CudaFiles"),
  @DataObject.Registration(mimeType = SourceFile.CPP, displayName = "#CppFiles"),
  @DataObject.Registration(mimeType = SourceFile.MAKE, displayName = "#Makefiles")
})
@GrammarRegistration(mimeType = SourceFile.CUDA, grammar = "cuda.tmLanguage.json")
@GrammarRegistration(mimeType = SourceFile.CPP, grammar = "cpp.tmLanguage.json")
@GrammarRegistration(mimeType = SourceFile.MAKE, grammar = "make.tmLanguage.json")
@ActionReferences({
  @ActionReference(
      path = SourceFile.MENU,
      id = @ActionID(category = "System", id = "org.openide.actions.OpenAction"),
      position = 100,
      separatorAfter = 150),
  @ActionReference(
      path = SourceFile.MENU,
      id = @ActionID(category = "Edit", id = "org.openide.actions.CutAction"),
      position = 200),
  @ActionReference(
      path = SourceFile.MENU,
      id = @ActionID(category = "Edit", id = "org.openide.actions.CopyAction"),
      position = 300,
      separatorAfter = 350),
  @ActionReference(
      path = SourceFile.MENU,
      id = @ActionID(category = "Edit", id = "org.openide.actions.DeleteAction"),
      position = 400),
  @ActionReference(
      path = SourceFile.MENU,
      id = @ActionID(category = "System", id = "org.openide.actions.RenameAction"),
      position = 500,
      separatorAfter = 550),
  @ActionReference(
      path = SourceFile.MENU,
      id = @ActionID(category = "System", id = "org.openide.actions.FileSystemAction"),
      position = 600),
  @ActionReference(
      path = SourceFile.MENU,
      id = @ActionID(category = "System", id = "org.openide.actions.ToolsAction"),
      position = 700),
  @ActionReference(
      path = SourceFile.MENU,
      id = @ActionID(category = "System", id = "org.openide.actions.PropertiesAction"),
      position = 800)
})
public final class SourceFile extends MultiDataObject {
  public static final String CUDA = "text/x-cuda";
  public static final String CPP = "text/x-cudabeans-cpp";
  public static final String MAKE = "text/x-cudabeans-make";
  static final String MENU = "Loaders/" + CUDA + "/Actions";

  public SourceFile(FileObject file, MultiFileLoader loader) throws IOException {
    super(file, loader);
    registerEditor(file.getMIMEType(), false);
  }

  @Override
  protected int associateLookup() {
    return 1;
  }

  @Override
  protected Node createNodeDelegate() {
    DataNode node =
        new DataNode(this, Children.LEAF, getLookup()) {
          @Override
          public Action[] getActions(boolean context) {
            return Utilities.actionsForPath(MENU).toArray(Action[]::new);
          }
        };
    node.setIconBaseWithExtension("org/cudabeans/support/file/" + iconName() + ".svg");
    return node;
  }

  private String iconName() {
    boolean header = getPrimaryFile().getExt().toLowerCase(Locale.ROOT).contains("h");
    return switch (getPrimaryFile().getMIMEType()) {
      case CUDA -> header ? "cuda-header" : "cuda-source";
      case CPP -> header ? "cpp-header" : "cpp-source";
      default -> "makefile";
    };
  }
}
