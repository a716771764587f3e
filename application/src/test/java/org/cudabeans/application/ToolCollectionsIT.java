package org.cudabeans.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.application.harness.Widget.State.ENABLED;
import static org.cudabeans.application.harness.Widget.State.SELECTED;
import static org.cudabeans.application.harness.Widget.button;
import static org.cudabeans.application.harness.Widget.field;
import static org.cudabeans.application.harness.Widget.ofType;
import static org.cudabeans.application.harness.Widget.output;
import static org.cudabeans.application.harness.Widget.row;
import static org.cudabeans.application.harness.Widget.text;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;
import org.cudabeans.application.harness.Widget.Query;
import org.junit.jupiter.api.Tag;

/** From a machine with no toolkit to two, with stand-ins for the installers and for nvcc. */
@Tag("slow")
class ToolCollectionsIT {
  private static final Set<String> HIDDEN =
      Set.of("nvcc", "conda", "mamba", "micromamba", "pkexec", "sudo", "apt-cache", "apt-get");
  private static final Query PROBLEM =
      ofType("Row").containing("Project demo names CUDA tools that are missing");
  private static final String NVCC =
      """
      case $1 in
        --version) echo 'Cuda compilation tools, release %s, V0.0.0' ;;
        --list-gpu-arch) echo compute_80 ;;
      esac""";

  @UiTest
  void installsEditsAndResolves(Ide ide, Sandbox sandbox) throws Exception {
    Path project = sandbox.newProject("demo");
    // In a trusted project the editor would rightly run the nvcc that it names.
    Files.delete(sandbox.folder().resolve("config/cudabeans/trusted-projects.properties"));
    Path bin = hideToolkits(sandbox);
    // Root would be offered no sudo.
    ide.startOn(project, "vector_add.cu", "-J-Duser.name=someone");

    install(ide, sandbox, bin);
    Path second = toolkit(sandbox.folder().resolve("second"), "12.9");
    edit(ide, second, sandbox.folder().resolve("config/cudabeans/tool-collections.properties"));
    resolve(ide, project, sandbox.folder());
  }

  private static void install(Ide ide, Sandbox sandbox, Path bin) throws Exception {
    script(bin.resolve("apt-cache"), "echo '  Candidate: 12.4.131'");
    ide.menu("Window", "IDE Tools", "Notifications");
    ide.find(ofType("Row").containing("No CUDA toolkit was found"));
    openOptions(ide);
    ide.find(text("No CUDA toolkit of release 12 or later was found"));
    ide.click(button("Install Toolkit..."));
    ide.find(text("sudo apt-get -q update && sudo apt-get -q install"));
    ide.click(button("Copy Command"));

    Path pid = sandbox.folder().resolve("conda.pid");
    script(bin.resolve("conda"), "echo $$ >'" + pid + "'; echo Solving; exec sleep 600");
    ide.click(button("Install Toolkit..."));
    ide.find(text("CUDA 13.0 from conda-forge"));
    ide.click(button("Install"));
    ide.click(button("Cancel"));
    ide.find(output().containing("Solving"));
    ide.click(button("Stop the Installation"));
    ide.find(output().containing("The installation was stopped."));
    assertThat(ProcessHandle.of(Long.parseLong(Files.readString(pid).strip()))).isEmpty();

    Path packaged = toolkit(sandbox.folder().resolve("packaged"), "13.0");
    script(bin.resolve("conda"), "mkdir -p \"$5\" && cp -r '" + packaged + "'/* \"$5\"");
    openOptions(ide);
    ide.click(button("Install Toolkit..."));
    ide.click(button("Install"));
    ide.find(output().containing("Installed "));
    ide.find(row("CUDA 13.0 (default)"));
    ide.awaitGone(button("Install Toolkit..."));
  }

  private static void edit(Ide ide, Path second, Path settings) throws Exception {
    addAndRename(ide, second);
    ide.click(row("CUDA 13.0 (default)"));
    ide.click(button("Remove"));
    ide.find(row("<html>Lab (default)"));
    ide.click(button("Cancel"));
    openOptions(ide);
    ide.find(row("CUDA 13.0 (default)"));
    assertThat(ide.peek(ofType("Row").containing("Lab"))).isEmpty();
    assertThat(settings).doesNotExist();

    addAndRename(ide, second);
    ide.click(button("Set as Default"));
    ide.find(row("<html>Lab (default)"));
    ide.click(button("Browse..."));
    chooseFile(ide, second.resolve("include/cuda_runtime_api.h"));
    ide.find(row("<html>Lab (default) - cannot build"));
    ide.find(text("is not a working C++ compiler"));
    ide.click(ofType("JComboBox").named("Use Host Compiler:"));
    ide.click(ofType("Row").containing("Automatic"));
    ide.find(row("<html>Lab (default)"));
    ide.click(button("Apply"));
    ide.until("the settings to be saved", () -> Files.exists(settings));
    ide.find(button("Apply").andNot(ENABLED));
    ide.click(button("Rescan"));
    ide.click(button("Cancel"));
    assertThat(settings).content().contains("name=<html>Lab", "default=").doesNotContain("host");
  }

  private static void resolve(Ide ide, Path project, Path elsewhere) throws Exception {
    Path shared = project.resolve("nbproject/cuda.properties");
    Path ran = elsewhere.resolve("ran");
    script(project.resolve("nvcc"), "touch '" + ran + "'");
    ide.menu("Window", "IDE Tools", "Notifications");
    Files.writeString(shared, "release.nvcc=nvcc\ndebug.toolCollection=CUDA 12.1\n");
    ide.find(PROBLEM);
    ide.rightClick(row("demo"));
    ide.menu("Resolve Project Problems...");
    ide.find(row("Missing CUDA tools for Debug"));
    ide.find(text("it has CUDA 13.0, <html>Lab."));
    ide.click(button("Resolve..."));
    ide.click(ofType("JComboBox").named("Use Instead:"));
    ide.click(row("CUDA 13.0"));
    ide.click(button("OK"));
    ide.find(text("This problem was resolved"));
    ide.click(button("Close"));
    assertThat(shared).content().contains("debug.toolCollection=CUDA 13.0");
    assertThat(ran).doesNotExist();
    ide.awaitGone(PROBLEM);

    openOptions(ide);
    ide.click(row("CUDA 13.0"));
    ide.click(button("Remove"));
    ide.click(button("OK"));
    ide.find(PROBLEM);
  }

  private static void openOptions(Ide ide) throws Exception {
    ide.menu("Tools", "Options");
    ide.click(ofType("JLabel").named("CUDA"));
    ide.find(button("Rescan"));
  }

  private static void addAndRename(Ide ide, Path toolkit) throws Exception {
    ide.click(button("Add..."));
    chooseFile(ide, toolkit);
    ide.find(row("CUDA 12.9").and(SELECTED));
    ide.find(field("nvcc:").containing(toolkit.toString()));
    ide.click(button("Rename..."));
    ide.replaceText(field("Name:"), "<html>Lab");
    ide.press("ENTER");
    ide.find(row("<html>Lab"));
  }

  private static void chooseFile(Ide ide, Path file) throws Exception {
    ide.replaceText(field("File Name:"), file.toString());
    ide.click(button("Open"));
  }

  private static Path toolkit(Path root, String release) throws IOException {
    script(root.resolve("bin/nvcc"), NVCC.formatted(release));
    Files.createFile(Files.createDirectory(root.resolve("include")).resolve("cuda_runtime_api.h"));
    Path libraries = Files.createDirectory(root.resolve("lib64"));
    Files.writeString(libraries.resolve("libcudart.so.1"), "\177ELF\2");
    return root;
  }

  private static void script(Path file, String body) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, "#!/bin/sh\n" + body + "\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
  }

  /** Returns the one folder on PATH, which has no nvcc and no real installer. */
  private static Path hideToolkits(Sandbox sandbox) throws IOException {
    Path bin = Files.createDirectory(sandbox.folder().resolve("bin"));
    for (String folder : System.getenv("PATH").split(":")) {
      for (File program : Objects.requireNonNullElse(new File(folder).listFiles(), new File[0])) {
        Path link = bin.resolve(program.getName());
        if (!HIDDEN.contains(program.getName()) && !Files.exists(link, LinkOption.NOFOLLOW_LINKS)) {
          Files.createSymbolicLink(link, program.toPath());
        }
      }
    }
    sandbox
        .environment()
        .keySet()
        .removeIf(name -> name.matches("(CONDA|MAMBA|CUDA)_.*|VIRTUAL_ENV"));
    sandbox.environment().put("PATH", bin.toString());
    Path home = Files.createDirectory(sandbox.folder().resolve("home"));
    for (String variable : List.of("HOME", "XDG_DATA_HOME", "CUDABEANS_SYSROOT")) {
      sandbox.environment().put(variable, home.toString());
    }
    return bin;
  }
}
