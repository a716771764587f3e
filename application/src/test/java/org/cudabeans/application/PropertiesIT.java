package org.cudabeans.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.application.harness.Widget.State.ENABLED;
import static org.cudabeans.application.harness.Widget.button;
import static org.cudabeans.application.harness.Widget.editor;
import static org.cudabeans.application.harness.Widget.field;
import static org.cudabeans.application.harness.Widget.ofType;
import static org.cudabeans.application.harness.Widget.row;
import static org.cudabeans.application.harness.Widget.text;

import java.nio.file.Files;
import java.nio.file.Path;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;
import org.cudabeans.application.harness.Widget.Query;

/** Project Properties. */
class PropertiesIT {
  private static final Query OK = button("OK");
  private static final Query ARGUMENTS = field("Arguments:");
  private static final Query ENVIRONMENT = field("Environment:");
  private static final String ECHO =
      """
      #include <cstdio>
      #include <cstdlib>
      int main(int, char** argv) { printf("[%s] [%s]\\n", argv[1], getenv("PATH")); }
      """;

  @UiTest
  void argumentsAndEnvironmentReachTheRun(Ide ide, Sandbox sandbox) throws Exception {
    Path project = sandbox.newProject("echo", ECHO);
    Path shared = project.resolve("nbproject/cuda.properties");
    String sharedBefore = Files.readString(shared);
    ProjectDialogs dialogs = new ProjectDialogs(ide);
    ide.startOn(project, "main.cu");

    dialogs.showProperties("echo", "Build");
    ide.replaceText(field("Architectures:"), "fast");
    ide.find(text("Architectures (All configurations): \"fast\" is not"));
    ide.find(OK.andNot(ENABLED));
    ide.replaceText(field("Architectures:"), "sm_86");
    ide.find(OK.and(ENABLED));
    ide.photograph(sandbox.folder().resolve("build.png"));
    ide.click(button("Cancel"));

    ide.click(ofType("JComboBox").containing("RELEASE"));
    ide.click(row("Customize..."));
    ide.click(row("Run"));
    ide.replaceText(ARGUMENTS, "'twö words'");
    dialogs.select("Configuration:", "Debug");
    ide.replaceText(ARGUMENTS, "debug");
    dialogs.select("Configuration:", "Release");
    ide.find(text("Inherited: 'twö words'"));
    ide.replaceText(ENVIRONMENT, "PATH=/opt/mine/bin:$PATH");
    ide.awaitGone(text("Looking for the toolkit"));
    String path = ide.find(field("Resulting PATH:").containing("/opt/mine/bin:/")).text();
    ide.photograph(sandbox.folder().resolve("project-properties.png"));
    ide.click(OK);

    Path local = project.resolve("nbproject/private/cuda.properties");
    ide.until(
        "the settings", () -> Files.exists(local) && Files.readString(local).contains("debug."));
    ide.awaitGone(ofType("JProgressBar"));
    ide.focus(editor());
    assertThat(ide.awaitEnd(ide.startJob("F6"))).contains("[twö words] [" + path + "]");
    assertThat(shared).hasContent(sharedBefore);
    assertThat(Files.readAllLines(local))
        .map(line -> line.substring(0, line.indexOf('=')))
        .containsExactly("format.version", "arguments", "release.environment", "debug.arguments");
  }
}
