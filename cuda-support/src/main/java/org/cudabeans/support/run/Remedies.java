package org.cudabeans.support.run;

import java.awt.event.ActionEvent;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.swing.Action;
import org.cudabeans.support.hosts.KnownHosts;
import org.cudabeans.support.ui.Dialogs;
import org.cudabeans.support.ui.ShellCommands;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.advice.Advice;
import org.cudabeans.toolchain.advice.FixableException;
import org.cudabeans.toolchain.advice.Remedy;
import org.cudabeans.toolchain.build.NoUsableGpuException;
import org.cudabeans.toolchain.diagnostics.Diagnostic;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.ProjectFiles;
import org.cudabeans.toolchain.project.ProjectSettings;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.toolkit.MissingToolException;
import org.cudabeans.toolchain.toolkit.VanishedToolsException;
import org.netbeans.api.options.OptionsDisplayer;
import org.openide.LifecycleManager;
import org.openide.awt.Actions;
import org.openide.filesystems.FileChooserBuilder;
import org.openide.filesystems.FileLock;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.FileUtil;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;

/**
 * Writes explanations into a console, each with the link that applies its remedy.
 *
 * @param again repeats the job; for any thread
 */
record Remedies(CudaProject project, BuildChoices choices, Console console, Runnable again) {
  private static final RequestProcessor DISK = new RequestProcessor(Remedies.class);
  private static final int LONG_LINE = 100;
  private static final Pattern SENTENCE_END = Pattern.compile("(?<=\\.) (?=[A-Z][a-z]*+ )");

  void show(Advice advice) {
    sentences(advice.text()).forEach(console::advice);
    advice.remedy().ifPresent(this::offer);
  }

  void explain(CudaException refusal) {
    String message = String.valueOf(refusal.getMessage());
    // The link below such a message names its place.
    boolean placed =
        refusal instanceof FixableException edit && edit.remedy() instanceof Remedy.ReplaceText;
    sentences(placed ? message.replace(project.folder() + "/", "") : message)
        .forEach(console::failure);
    if (refusal instanceof FixableException fixable) {
      offer(fixable.remedy());
    } else if (refusal instanceof NoUsableGpuException) {
      offer(new Remedy.UseEmulator());
    } else if (refusal instanceof VanishedToolsException) {
      offer(new Remedy.OpenToolCollections());
    } else if (refusal instanceof MissingToolException missing) {
      if (missing.tool() == MissingToolException.Tool.NVCC) {
        offerInstallation();
      }
      offer(new Remedy.OpenToolCollections());
    }
  }

  /** The window does not wrap, so a long explanation gets a line for each sentence. */
  private static List<String> sentences(String text) {
    return text.length() <= LONG_LINE ? List.of(text) : List.of(SENTENCE_END.split(text, -1));
  }

  @Messages({
    "RunEmulated=Switch emu=1 on and run on the CPU",
    "OpenToolCollections=Show the tool collections",
    "OpenHosts=Show the hosts' settings",
    "# {0} - command",
    "CopyCommand=Copy the command: {0}",
    "# {0} - file",
    "# {1} - new name",
    "RenameToCu=Rename {0} to {1}",
    "# {0} - header",
    "LocateHeader=Choose the folder that has {0}...",
    "OpenAsProject=Open the folder as a project, which has a setting for this"
  })
  private void offer(Remedy remedy) {
    if (remedy instanceof Remedy.UseEmulator) {
      offerChange(Bundle.RunEmulated(), () -> choices.setTarget(Target.EMULATOR));
    } else if (remedy instanceof Remedy.OpenToolCollections) {
      console.action(
          Bundle.OpenToolCollections(), () -> OptionsDisplayer.getDefault().open("CUDA"));
    } else if (remedy instanceof Remedy.OpenHosts) {
      console.action(Bundle.OpenHosts(), KnownHosts::edit);
    } else if (remedy instanceof Remedy.Command command) {
      console.action(Bundle.CopyCommand(command.text()), () -> ShellCommands.copy(command.text()));
    } else if (remedy instanceof Remedy.RenameToCu rename) {
      Path file = rename.file();
      offerChange(
          Bundle.RenameToCu(file.getFileName(), ProjectFiles.stem(file) + ".cu"),
          () -> renameToCu(file));
    } else if (remedy instanceof Remedy.ReplaceText replace) {
      offerReplacement(replace);
    } else if (project instanceof CudaProject.SingleFile) {
      console.action(Bundle.OpenAsProject(), () -> LoneFile.openAsProject(project.folder()));
    } else if (remedy instanceof Remedy.ChangeSetting change) {
      offerChange(
          change.label(),
          () -> settings().storeFor(choices.configuration(), change.setting(), change.value()));
    } else if (remedy instanceof Remedy.LocateHeader locate) {
      console.action(Bundle.LocateHeader(locate.header()), () -> locate(locate.header()));
    }
  }

  @Messages("InstallNvcc=Install the CUDA toolkit...")
  private void offerInstallation() {
    Action install = Actions.forID("Tools", "org.cudabeans.support.tools.InstallToolkit");
    if (install != null) {
      console.action(
          Bundle.InstallNvcc(),
          () -> install.actionPerformed(new ActionEvent(this, ActionEvent.ACTION_PERFORMED, "")));
    }
  }

  @Messages({
    "# {0} - old text",
    "# {1} - new text",
    "# {2} - file",
    "ReplaceText=Replace {0} with {1} throughout {2}"
  })
  private void offerReplacement(Remedy.ReplaceText replace) {
    Path file = replace.file();
    String line = ProjectFiles.text(file).lines().skip(replace.line() - 1L).findFirst().orElse("");
    console.link(
        file.getFileName() + ":" + replace.line() + ": " + line.strip(),
        new Diagnostic(file.toString(), replace.line(), 0, "note", line));
    offerChange(
        Bundle.ReplaceText(replace.old(), replace.replacement(), file.getFileName()),
        () -> {
          replace.apply();
          FileUtil.refreshFor(file.toFile());
        });
  }

  @Messages({
    "# {0} - header",
    "LocateHeaderTitle=Choose the Folder That Has {0}",
    "LocateHeaderButton=Add to Includes",
    "# {0} - folder",
    "# {1} - header",
    "HeaderNotThere={0} has no {1}. In NVIDIA''s samples it is in the folder Common."
  })
  private void locate(String header) {
    File chosen =
        new FileChooserBuilder(Remedies.class)
            .setTitle(Bundle.LocateHeaderTitle(header))
            .setApproveText(Bundle.LocateHeaderButton())
            .setDirectoriesOnly(true)
            .setDefaultWorkingDirectory(project.folder().toFile())
            .showOpenDialog();
    if (chosen != null) {
      apply(
          () -> {
            if (!Files.exists(chosen.toPath().resolve(header))) {
              throw new CudaException(Bundle.HeaderNotThere(chosen, header));
            }
            settings().addInclude(chosen.toPath());
          });
    }
  }

  @Messages({"# {0} - file", "CannotRename=Cannot rename {0}"})
  private static void renameToCu(Path path) throws CudaException {
    FileObject file = FileUtil.toFileObject(FileUtil.normalizeFile(path.toFile()));
    if (file == null) {
      throw new CudaException(Bundle.NoSuchSource(path));
    }
    try (FileLock lock = file.lock()) {
      file.rename(lock, file.getName(), "cu");
    } catch (IOException e) {
      throw new CudaException(Bundle.CannotRename(path), e);
    }
  }

  private ProjectSettings settings() {
    return new ProjectSettings(project.folder());
  }

  private interface Change {
    void make() throws CudaException;
  }

  private void offerChange(String label, Change change) {
    console.action(label, () -> apply(change));
  }

  private void apply(Change change) {
    DISK.execute(
        () -> {
          try {
            // An edit that is still unsaved would otherwise undo the change.
            LifecycleManager.getDefault().saveAll();
            change.make();
            again.run();
          } catch (CudaException e) {
            Dialogs.showError(e);
          }
        });
  }
}
