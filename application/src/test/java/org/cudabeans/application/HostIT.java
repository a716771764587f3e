package org.cudabeans.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.application.harness.Widget.State.EDITABLE;
import static org.cudabeans.application.harness.Widget.State.SELECTED;
import static org.cudabeans.application.harness.Widget.button;
import static org.cudabeans.application.harness.Widget.editor;
import static org.cudabeans.application.harness.Widget.field;
import static org.cudabeans.application.harness.Widget.ofType;
import static org.cudabeans.application.harness.Widget.output;
import static org.cudabeans.application.harness.Widget.row;
import static org.cudabeans.application.harness.Widget.text;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.LoopbackHost;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;
import org.cudabeans.application.harness.Widget.Query;
import org.junit.jupiter.api.Tag;

/** F6 on a host. */
class HostIT {
  private static final String PROGRAM =
      """
      #include <cstdio>

      int main() {
          int number = 0;
          printf("Number: ");
          scanf("%d", &number);
          fprintf(fopen("result.txt", "w"), "%d", 2 * number);
          return number;
      }
      """;

  @UiTest
  void fromAddingAHostToFetchingItsResult(Ide ide, Sandbox sandbox) throws Exception {
    LoopbackHost.serve(sandbox);
    Path project = sandbox.newProject("demo", PROGRAM.replace("return number", "return numbr"));
    ide.startOn(project, "main.cu");
    ide.click(button("This Computer"));
    ide.click(button("Add or Edit Hosts..."));
    ide.find(field("Set-up line:"));
    ide.click(button("Add..."));
    ide.replaceText(field("Name, as you give it to ssh:"), "locked");
    ide.press("ENTER");
    ide.replaceText(
        field("Set-up line:"),
        "export LD_LIBRARY_PATH=" + HostCommandsIT.installStandInDriver(sandbox));
    ide.click(button("Connect and List Tools"));
    ide.find(text("Enter passphrase"));
    ide.photograph(sandbox.folder().resolve("passphrase.png"));
    ide.focus(ofType("JPasswordField"));
    ide.type("open sesame");
    ide.press("ENTER");
    ide.find(field("Tools and GPUs").containing("Device 0: Stand-in Ampere").containing("nvcc"));
    ide.photograph(sandbox.folder().resolve("hosts.png"));
    ide.click(button("OK"));

    ide.click(button("This Computer"));
    ide.click(ofType("JMenuItem").named("locked"));
    ide.find(ofType("JButton").named("locked"));
    Query output = ide.startJob("F6");
    assertThat(ide.awaitEnd(output)).contains("Building Release for locked", "Build failed");
    ide.clickText(output, "main.cu(8)");
    ide.find(ofType("JLabel").containing("8:1"));

    Files.writeString(project.resolve("main.cu"), PROGRAM);
    output = ide.startJob("F6");
    answer(ide, output);
    assertThat(ide.awaitEnd(output))
        .containsPattern(
            "Running on locked\nNumber: 21\n.*\nRun failed after [\\d.]+ s: exit status 21\n$");
    ide.photograph(sandbox.folder().resolve("run.png"));
    ide.clickText(output, "Fetch 1 file");
    ide.find(output().containing("Fetched result.txt"));
    assertThat(project.resolve("result.txt")).hasContent("42");
    ide.awaitEnd(output());

    stopAt(ide, sandbox, "Number: ");
    cudabeans(sandbox, "hosts", "locked", "--partition", "closed");
    stopAt(ide, sandbox, "is pending: PartitionDown");
  }

  @Tag("slow")
  @UiTest
  void aNewKeyIsConfirmedAndTheDebuggerRunsThere(Ide ide, Sandbox sandbox) throws Exception {
    LoopbackHost.serve(sandbox);
    Path project = sandbox.newProject("demo", PROGRAM);
    // In host code, gdb does all that cuda-gdb does.
    Path driver = HostCommandsIT.installStandInDriver(sandbox);
    Files.createSymbolicLink(driver.resolve("cuda-gdb"), Path.of("/usr/bin/gdb"));
    cudabeans(
        sandbox,
        "hosts",
        "stranger",
        "--set-up",
        "export LD_LIBRARY_PATH=" + driver + " PATH=" + driver + ":$PATH");
    ide.startOn(project, "main.cu");
    ide.menu("Run", "Run On", "stranger");
    ide.find(ofType("JButton").named("stranger"));
    Query output = ide.startJob("F11");
    ide.find(text("key fingerprint is"));
    ide.photograph(sandbox.folder().resolve("key.png"));
    ide.click(button("Cancel"));
    assertThat(ide.awaitEnd(output)).contains("The login to stranger was cancelled");
    output = ide.startJob("F11");
    ide.click(button("Yes"));
    assertThat(ide.awaitEnd(output)).contains("Build finished");

    ide.clickText(editor(), "fprintf");
    ide.press("control F8");
    for (String slurm : List.of("--no-slurm", "--slurm")) {
      cudabeans(sandbox, "hosts", "stranger", slurm);
      output = ide.startJob("control F5");
      ide.find(field("Thread:"));
      ide.press("control 4");
      answer(ide, output);
      ide.press("alt shift 1");
      ide.find(ofType("Row").containing("number").containing("21"));
      ide.press("F8");
      ide.find(ofType("JLabel").containing("8:1"));
      ide.press("F5");
      ide.press("control 4");
      assertThat(ide.awaitEnd(output))
          .contains("Debugging on stranger\nNumber: 21\nFetch", "exit status 21");
      LoopbackHost.awaitQuiet(sandbox);
    }

    cudabeans(sandbox, "hosts", "stranger", "--no-slurm");
    ide.menu("Window", "GPU Properties");
    ide.find(row("Warp size | 32"));
    ide.click(ofType("JComboBox").named("Machine:"));
    ide.click(row("stranger"));
    ide.find(row("Device 0: Stand-in Ampere").and(SELECTED));
    ide.photograph(sandbox.folder().resolve("gpus.png"));
  }

  private static void answer(Ide ide, Query output) throws Exception {
    ide.focus(output.containing("Number: ").and(EDITABLE));
    ide.type("21");
    ide.press("ENTER");
  }

  private static void stopAt(Ide ide, Sandbox sandbox, String text) throws Exception {
    Query output = ide.startJob("F6");
    ide.find(output.containing(text));
    ide.click(button("Stop"));
    assertThat(ide.awaitEnd(output)).contains("Run stopped after");
    LoopbackHost.awaitQuiet(sandbox);
  }

  static void cudabeans(Sandbox sandbox, String... arguments) throws Exception {
    Sandbox.Result result =
        sandbox.run(
            sandbox.folder(),
            Stream.concat(Stream.of(Sandbox.LAUNCHER.toString()), Stream.of(arguments))
                .toArray(String[]::new));
    assertThat(result.status()).as(result.output()).isZero();
  }
}
