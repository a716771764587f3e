package org.cudabeans.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.application.harness.Widget.State.SELECTED;
import static org.cudabeans.application.harness.Widget.button;
import static org.cudabeans.application.harness.Widget.editor;
import static org.cudabeans.application.harness.Widget.field;
import static org.cudabeans.application.harness.Widget.ofType;
import static org.cudabeans.application.harness.Widget.row;
import static org.cudabeans.application.harness.Widget.text;

import java.nio.file.Path;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;
import org.cudabeans.application.harness.Widget.Query;

/** The update site, used through Tools > Plugins in a NetBeans that has nothing of ours. */
class PluginIT {
  private static final Path CATALOG =
      Sandbox.INSTALLATION.resolveSibling("netbeans_site/updates.xml");
  private static final Query PLUGIN = ofType("Row").containing(" | CUDA");

  @UiTest
  void pluginInstallsRunsAProjectAndUninstalls(Ide ide, Sandbox sandbox) throws Exception {
    PlainNetBeans netbeans = PlainNetBeans.assemble(sandbox, "netbeans");
    Path cluster = netbeans.folder().resolve("cudabeans");
    ide.startWith(netbeans.launcher());
    assertThat(ide.peek(button("emu=1"))).isEmpty();

    install(ide, sandbox);
    assertThat(cluster.resolve("modules").toFile().list())
        .contains("org-cudabeans-cuda-cli.jar", "org-cudabeans-cuda-emulator.jar")
        .noneMatch(name -> name.contains("branding"));

    ide.menu("File", "New Project...");
    ide.click(row("CUDA"));
    ide.click(row("CUDA Project"));
    ide.click(button("Next >"));
    Path project = sandbox.folder().resolve("projects/CudaProject1");
    ide.replaceText(field("Project Location:"), project.getParent().toString());
    ide.click(button("Finish"));
    ide.focus(editor().containing("__global__ void vectorAdd"));
    assertThat(ide.find(button("emu=1").and(SELECTED)).window()).contains("NetBeans Platform");
    assertThat(ide.awaitEnd(ide.startJob("F6"))).contains("PASSED");
    ide.photograph(sandbox.folder().resolve("first-run.png"));

    assertThat(sandbox.run(project, "make", "emu=1", "run").output()).contains("PASSED");
    String commandLine = cluster.resolve("bin/cudabeans-cli").toString();
    assertThat(sandbox.run(project, commandLine, "run").output()).contains("PASSED");

    // NetBeans would log that it cannot restore the editor of a file type that is gone.
    ide.focus(editor());
    ide.press("control W");
    ide.awaitGone(editor());
    change(ide, "Deactivate");
    ide.quit();
    applyChanges(netbeans, sandbox);
    ide.startWith(netbeans.launcher());
    assertThat(ide.peek(button("emu=1"))).isEmpty();
    change(ide, "Uninstall");
    ide.quit();
    applyChanges(netbeans, sandbox);
    assertThat(cluster).doesNotExist();

    ide.startWith(netbeans.launcher());
    assertThat(ide.peek(button("emu=1"))).isEmpty();
    Sandbox.Result forGpu = sandbox.run(project, "make");
    assertThat(forGpu.status()).as(forGpu.output()).isZero();
  }

  /** NetBeans' updater does that when it next starts, in a Java of its own. */
  private static void applyChanges(PlainNetBeans netbeans, Sandbox sandbox) throws Exception {
    String launcher = netbeans.launcher().toString();
    sandbox.run(sandbox.folder(), launcher, "--nogui", "--nosplash", "-J-Dnetbeans.close=true");
  }

  private static void install(Ide ide, Sandbox sandbox) throws Exception {
    ide.menu("Tools", "Plugins");
    openTab(ide, "Settings", button("Add"));
    ide.click(button("Add"));
    ide.replaceText(field("URL:"), CATALOG.toUri().toString());
    ide.click(button("OK"));
    openTab(ide, "Available Plugins (1)", PLUGIN);
    ide.click(PLUGIN);
    ide.find(text("with or without a GPU"));
    ide.photograph(sandbox.folder().resolve("available.png"));
    ide.click(button("Install"));
    ide.click(inInstaller("Next >"));
    assertThat(ide.find(text("Apache License")).text())
        .contains("JCuda", "pty4j", "Kotlin", "SLF4J", "picocli", "Gson");
    ide.click(inInstaller("I accept the terms in all of the license agreements."));
    ide.click(inInstaller("Install"));
    // The modules are not signed.
    ide.click(button("Continue"));
    ide.click(inInstaller("Finish"));
    ide.click(button("Close"));
  }

  private static void change(Ide ide, String action) throws Exception {
    ide.menu("Tools", "Plugins");
    openTab(ide, "Installed", PLUGIN);
    ide.click(PLUGIN);
    ide.click(button(action));
    ide.click(inInstaller(action));
    ide.click(inInstaller("Restart Later"));
    ide.click(inInstaller("Finish"));
    ide.click(button("Close"));
  }

  /** The tabs move while NetBeans fills in their counts, so a click can miss. */
  private static void openTab(Ide ide, String title, Query content) throws Exception {
    ide.clickUntil(ofType("Tab").containing(title), content);
  }

  private static Query inInstaller(String name) {
    return new Query(
        name + " in the installer",
        button(name).test().and(widget -> widget.window().equals("Plugin Installer")));
  }
}
