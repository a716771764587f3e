package org.cudabeans.support.run;

import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.cudabeans.toolchain.project.ProjectFiles;
import org.netbeans.spi.project.ActionProvider;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.filesystems.FileUtil;
import org.openide.loaders.DataObject;
import org.openide.util.Lookup;
import org.openide.util.lookup.ServiceProvider;

/**
 * Run File and Compile File in the context menus. NetBeans asks this provider for the files that no
 * project offers them for, such as a .cu file in a Maven project.
 */
@ServiceProvider(service = ActionProvider.class)
@ActionReferences({
  @ActionReference(
      path = "Loaders/text/x-cuda/Actions",
      id = @ActionID(category = "Project", id = FileCommands.COMPILE_FILE),
      position = 161),
  @ActionReference(
      path = "Loaders/text/x-cuda/Actions",
      id = @ActionID(category = "Project", id = FileCommands.RUN_FILE),
      position = 162,
      separatorAfter = 163),
  @ActionReference(
      path = "Editors/text/x-cuda/Popup",
      id = @ActionID(category = "Project", id = FileCommands.COMPILE_FILE),
      position = 861),
  @ActionReference(
      path = "Editors/text/x-cuda/Popup",
      id = @ActionID(category = "Project", id = FileCommands.RUN_FILE),
      position = 862,
      separatorAfter = 863)
})
public final class FileCommands implements ActionProvider {
  static final String COMPILE_FILE = "org.netbeans.modules.project.ui.CompileSingle";
  static final String RUN_FILE = "org.netbeans.modules.project.ui.RunSingle";
  static final Map<String, Command> BY_ID =
      Map.of(
          COMMAND_COMPILE_SINGLE,
          Command.BUILD,
          COMMAND_RUN_SINGLE,
          Command.RUN,
          COMMAND_DEBUG_SINGLE,
          Command.DEBUG);

  /** The selected file, if it is a single one that a compiler takes. */
  static Optional<Path> source(Lookup context) {
    Set<DataObject> selected = Set.copyOf(context.lookupAll(DataObject.class));
    return selected.stream()
        .findAny()
        .filter(any -> selected.size() == 1)
        .map(DataObject::getPrimaryFile)
        .map(FileUtil::toFile)
        .map(File::toPath)
        .filter(ProjectFiles::isUnit);
  }

  @Override
  public String[] getSupportedActions() {
    return BY_ID.keySet().toArray(String[]::new);
  }

  @Override
  public boolean isActionEnabled(String command, Lookup context) {
    return source(context).filter(ProjectFiles::isCuda).isPresent();
  }

  @Override
  public void invokeAction(String command, Lookup context) {
    DataObject file = context.lookup(DataObject.class);
    if (file != null) {
      LoneFile.of(file.getPrimaryFile()).runner().invokeAction(command, context);
    }
  }
}
