package org.cudabeans.support.assist;

import java.nio.file.Path;
import java.util.List;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.build.BuildOptions;
import org.cudabeans.toolchain.commands.ProjectCommands;
import org.cudabeans.toolchain.editor.Clangd;
import org.cudabeans.toolchain.editor.CompileDatabase;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.project.Configuration;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.ProjectFiles;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.store.Folders;
import org.cudabeans.toolchain.toolkit.ToolChoice;

/**
 * All that a server reads as it starts; it is replaced when this changes. The factories write the
 * compile database, and block.
 *
 * @param database the text of the compile database
 * @param trusted false while a project's flags are guessed for lack of trust
 * @param fromBuild whether the build files gave the flags
 */
record Setup(Plan server, String database, boolean trusted, boolean fromBuild) {
  static Setup of(CudaProject.InFolder project, Workbench workbench) throws CudaException {
    Clangd clangd = Clangd.find(workbench.machine());
    boolean trusted = workbench.trust().covers(project.folder());
    CompileDatabase database = new CompileDatabase(workbench);
    ProjectCommands commands =
        database.update(project, new BuildOptions(Target.GPU, project.settings().configuration()));
    Plan plan = plan(clangd, database.folder(project), trusted);
    return new Setup(plan, text(plan), trusted, commands.fromBuild());
  }

  static Setup ofLoose(List<Path> files, Workbench workbench) throws CudaException {
    Clangd clangd = Clangd.find(workbench.machine());
    CompileDatabase database = new CompileDatabase(workbench);
    for (Path file : files) {
      database.update(
          new CudaProject.SingleFile(file, Folders.parent(file)),
          new BuildOptions(Target.GPU, Configuration.RELEASE));
    }
    Plan plan = plan(clangd, database.looseFolder(), false);
    return new Setup(plan, text(plan), true, true);
  }

  /** Asks ahead what the tools are, which no project changes and a first editor would wait for. */
  static void lookAhead() {
    Workbench workbench = Workbench.shared().withoutProofs();
    try {
      Clangd.find(workbench.machine());
      workbench.toolCollections().resolve(ToolChoice.DEFAULT);
    } catch (CudaException leftToTheEditor) {
      // Its own setup meets the same failure, and shows it as a hint.
    }
  }

  private static Plan plan(Clangd clangd, Path folder, boolean trusted) throws CudaException {
    DefaultStyle.install();
    return clangd.serve(folder, trusted, Workbench.shared().machine());
  }

  private static String text(Plan plan) {
    return ProjectFiles.text(plan.folder().resolve("compile_commands.json"));
  }
}
