package org.cudabeans.support.kernels;

import java.io.File;
import java.util.Optional;
import org.cudabeans.support.run.BuildChoices;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.build.BuildOptions;
import org.cudabeans.toolchain.build.CommandSearch;
import org.cudabeans.toolchain.commands.ProjectCommands;
import org.cudabeans.toolchain.project.Configuration;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.store.Folders;
import org.jspecify.annotations.Nullable;
import org.netbeans.api.project.FileOwnerQuery;
import org.netbeans.api.project.Project;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.FileUtil;
import org.openide.util.NbBundle.Messages;

/** A project or lone file whose device code is looked at, and how it is built. */
public record Subject(CudaProject project, BuildOptions options) {
  /** Empty unless {@code project} is one of ours. */
  static Optional<Subject> of(@Nullable Project project) {
    if (project == null) {
      return Optional.empty();
    }
    CudaProject model = project.getLookup().lookup(CudaProject.class);
    BuildChoices choices = project.getLookup().lookup(BuildChoices.class);
    return model == null || choices == null
        ? Optional.empty()
        : Optional.of(new Subject(model, new BuildOptions(Target.GPU, choices.configuration())));
  }

  /** The project of a file on disk, or else the file by itself. Blocks. */
  public static Subject around(FileObject source) {
    File file = FileUtil.toFile(source);
    return of(FileOwnerQuery.getOwner(source))
        .orElseGet(
            () ->
                new Subject(
                    new CudaProject.SingleFile(file.toPath(), Folders.parent(file.toPath())),
                    new BuildOptions(Target.GPU, Configuration.RELEASE)));
  }

  /** Blocks, and refuses a project that is not trusted. */
  @Messages({
    "# {0} - project",
    "NotTrusted=Nothing of {0} is compiled until you trust it. Its first build asks."
  })
  public ProjectCommands commands() throws CudaException {
    Workbench workbench = Workbench.shared();
    if (project instanceof CudaProject.InFolder && !workbench.trust().covers(project.folder())) {
      throw new CudaException(Bundle.NotTrusted(project.name()));
    }
    return CommandSearch.find(workbench, project, options);
  }
}
