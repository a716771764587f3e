package org.cudabeans.support.project;

import org.cudabeans.support.properties.ProjectProperties;
import org.cudabeans.support.run.BuildChoices;
import org.cudabeans.support.run.ProjectRunner;
import org.cudabeans.toolchain.project.CudaProject;
import org.netbeans.api.project.Project;
import org.netbeans.spi.project.ProjectState;
import org.netbeans.spi.project.support.LookupProviderSupport;
import org.netbeans.spi.project.ui.ProjectOpenedHook;
import org.netbeans.spi.project.ui.support.UILookupMergerSupport;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.FileUtil;
import org.openide.util.Lookup;
import org.openide.util.lookup.Lookups;
import org.openide.windows.WindowManager;

/**
 * A {@link CudaProject} as NetBeans sees it: a folder and a lookup of small capabilities. Other
 * modules add theirs with {@code @ProjectServiceProvider(projectType = "org-cudabeans-project")}.
 */
public final class IdeProject implements Project {
  public static final String ICON = "org/cudabeans/support/project/project.svg";
  public static final String TYPE = "org-cudabeans-project";

  private final FileObject directory;
  private final Lookup lookup;

  IdeProject(FileObject directory, ProjectState state) {
    this.directory = directory;
    CudaProject.InFolder model = new CudaProject.InFolder(FileUtil.toFile(directory).toPath());
    Information information = new Information(this, model);
    BuildChoices choices = new BuildChoices(model.settings());
    ProjectRunner runner = new ProjectRunner(model, information.getDisplayName(), choices);
    ProjectProperties properties =
        new ProjectProperties(model, information.getDisplayName(), choices);
    Lookup capabilities =
        Lookups.fixed(
            this,
            model,
            information,
            choices,
            runner,
            properties,
            new Configurations(choices, properties),
            new Operations(this, model.folder()),
            new Deletion(directory, state),
            LookupProviderSupport.createActionProviderMerger(),
            new LogicalView(this),
            new FileTemplates(),
            new Encoding(),
            new Sharability(model.folder()),
            UILookupMergerSupport.createProjectOpenHookMerger(new OpenedHook(choices, runner)));
    lookup =
        LookupProviderSupport.createCompositeLookup(capabilities, "Projects/" + TYPE + "/Lookup");
  }

  @Override
  public FileObject getProjectDirectory() {
    return directory;
  }

  @Override
  public Lookup getLookup() {
    return lookup;
  }

  private final class OpenedHook extends ProjectOpenedHook {
    private final BuildChoices choices;
    private final ProjectRunner runner;

    OpenedHook(BuildChoices choices, ProjectRunner runner) {
      this.choices = choices;
      this.runner = runner;
    }

    @Override
    protected void projectOpened() {
      FileOwnership.opened(IdeProject.this);
      // Loading may probe the GPU, which must not happen during start-up.
      WindowManager.getDefault().invokeWhenUIReady(choices::loadLater);
    }

    @Override
    protected void projectClosed() {
      FileOwnership.closed(IdeProject.this);
      runner.close();
    }
  }
}
