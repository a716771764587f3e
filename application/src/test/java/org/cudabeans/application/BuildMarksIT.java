package org.cudabeans.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.application.harness.Widget.editor;
import static org.cudabeans.application.harness.Widget.ofType;

import java.nio.file.Files;
import java.nio.file.Path;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;
import org.cudabeans.application.harness.Widget.Query;
import org.junit.jupiter.api.Tag;

/** The errors of the last build in the editor, visited with Next Error in Editor. */
@Tag("slow")
class BuildMarksIT {
  private static final Query STATUS = ofType("JLabel");

  @UiTest
  void marksFollowEditsReachLaterFilesAndGoWithTheNextBuild(Ide ide, Sandbox sandbox)
      throws Exception {
    Path project =
        sandbox.newProject(
            "demo", "\nint a = first;\nint b = second;\n#include \"part.cuh\"\nint main() {}\n");
    Files.writeString(project.resolve("part.cuh"), "#pragma once\nint c = third;\n");
    bindNextMark(sandbox);
    ide.startOn(project, "main.cu");
    assertThat(ide.awaitEnd(ide.startJob("F11"))).contains("Build failed");

    ide.focus(editor());
    ide.press("control HOME");
    ide.press("ENTER");
    visitFirstMark(ide, "first");
    ide.find(STATUS.containing("3:1"));
    ide.photograph(sandbox.folder().resolve("marks.png"));

    ProjectTree.open(ide, "demo", "part.cuh");
    ide.focus(editor().containing("third"));
    visitFirstMark(ide, "third");

    ProjectTree.open(ide, "demo", "main.cu");
    ide.focus(editor().containing("second"));
    ide.press("control HOME");
    ide.type("int first;");
    assertThat(ide.awaitEnd(ide.startJob("F11"))).contains("Build failed");
    ide.focus(editor());
    visitFirstMark(ide, "second");
  }

  /** The default keymap has no key for it. */
  private static void bindNextMark(Sandbox sandbox) throws Exception {
    Path keymap = sandbox.folder().resolve("config/cudabeans/ide/config/Keymaps/NetBeans");
    Files.writeString(
        Files.createDirectories(keymap).resolve("DOS-E.shadow"),
        "Actions/Source/org-netbeans-modules-editor-hints-NextErrorAction.instance\nSystemFileSystem\n");
  }

  private static void visitFirstMark(Ide ide, String name) throws Exception {
    Query message = STATUS.containing("Last build: identifier \"" + name + "\" is undefined");
    ide.until(
        message.description(),
        () -> {
          ide.press("control HOME");
          ide.press("control alt shift E");
          return ide.peek(message).isPresent();
        });
  }
}
