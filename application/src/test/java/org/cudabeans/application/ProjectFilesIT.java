package org.cudabeans.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.application.harness.Widget.button;
import static org.cudabeans.application.harness.Widget.editor;
import static org.cudabeans.application.harness.Widget.field;
import static org.cudabeans.application.harness.Widget.ofType;
import static org.cudabeans.application.harness.Widget.row;
import static org.cudabeans.application.harness.Widget.text;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;
import org.cudabeans.application.harness.Widget.Query;

/** Opening a stranger's folder, and working with its files and with the project itself. */
class ProjectFilesIT {
  @UiTest
  void openingRunsNothingAndFilesAreKept(Ide ide, Sandbox sandbox) throws Exception {
    Path project = foreignProject(sandbox.folder());
    Path outside = write(sandbox.folder(), "outside/precious.txt", "mine");
    Files.createSymbolicLink(project.resolve("data"), outside.getParent());
    ProjectDialogs dialogs = new ProjectDialogs(ide);
    ide.start("--laf", "com.formdev.flatlaf.FlatDarkLaf");

    dialogs.open(project);
    ide.click(row("foreign"));
    ide.press("RIGHT");
    ide.find(row("main.cu"));
    assertThat(ide.widgets())
        .map(widget -> widget.name())
        .contains("Makefile", "lib")
        .doesNotContain("main.o", "program", "obj", "nbproject");

    ide.click(row("lib"));
    ide.press("RIGHT");
    dialogs.contextMenu("part.cu", "Open");
    ide.focus(editor().containing("needle"));
    ide.menu("Run");
    ide.find(button("Build Project (foreign)"));
    ide.press("ESCAPE");

    dialogs.showProperties("foreign", "Run");
    ide.find(text("once it is saved and the project is trusted"));
    ide.photograph(sandbox.folder().resolve("dark.png"));
    ide.click(button("Cancel"));
    assertThat(project.resolve("nbproject/cuda.properties")).doesNotExist();

    editFiles(ide, project);
    Path copy = relocate(ide, project);

    String damaged = "<<<<<<< HEAD\n";
    Path settings = write(copy, "nbproject/cuda.properties", damaged);
    dialogs.close("copy");
    dialogs.open(copy);
    ide.find(text("unresolved merge conflict"));
    ide.click(button("OK"));
    dialogs.contextMenu("copy", "Properties");
    ide.find(text("unresolved merge conflict"));
    ide.click(button("OK"));
    assertThat(settings).hasContent(damaged);

    dialogs.contextMenu("copy", "Delete");
    ide.click(button("Yes"));
    ide.until("the settings to go", () -> !Files.exists(copy.resolve("nbproject")));
    ide.awaitGone(button("Yes"));
    assertThat(copy.resolve("main.cu")).exists();

    dialogs.contextMenu("moved", "Delete");
    ide.click(ofType("JCheckBox").containing("Also delete sources"));
    ide.click(button("Yes"));
    ide.until("the folder to go", () -> !Files.exists(copy.resolveSibling("moved")));
    ide.awaitGone(button("Yes"));
    assertThat(outside).hasContent("mine");
    assertThat(sandbox.folder().resolve("ran")).doesNotExist();
  }

  private static void editFiles(Ide ide, Path project) throws Exception {
    ProjectDialogs dialogs = new ProjectDialogs(ide);
    write(project, "fresh.cu", "");
    dialogs.contextMenu("fresh.cu", "Rename...");
    ide.replaceText(field("New Name:"), "renamed");
    ide.click(button("OK"));
    ide.find(row("renamed.cu"));
    assertThat(project.resolve("renamed.cu")).exists();
    dialogs.contextMenu("renamed.cu", "Delete");
    ide.click(button("Yes"));
    ide.awaitGone(row("renamed.cu"));
    assertThat(project.resolve("renamed.cu")).doesNotExist();

    dialogs.contextMenu("part.cu", "Cut");
    dialogs.contextMenu("foreign", "Paste");
    ide.until("the file to move", () -> Files.exists(project.resolve("part.cu")));

    dialogs.contextMenu("foreign", "Find...");
    ide.find(button("Find"));
    ide.press("control A");
    ide.type("needle");
    ide.click(button("Find"));
    ide.find(ofType("Row").containing("Found 1 match"));
  }

  /** Renames the project, and returns a copy of it. */
  private static Path relocate(Ide ide, Path project) throws Exception {
    ProjectDialogs dialogs = new ProjectDialogs(ide);
    Query name = field("Project Name:");
    dialogs.contextMenu("foreign", "Rename...");
    ide.replaceText(name, "outside");
    ide.find(text("outside already exists"));
    ide.replaceText(name, "moved");
    ide.photograph(project.resolveSibling("rename.png"));
    ide.click(button("Rename"));
    ide.find(row("moved"));
    ide.awaitGone(ofType("JProgressBar"));
    assertThat(project).doesNotExist();

    Path home = Files.createDirectory(project.resolveSibling("elsewhere"));
    dialogs.contextMenu("moved", "Move...");
    ide.replaceText(field("Project Location:"), home.toString());
    ide.click(button("Move"));
    ide.until("the move", () -> Files.exists(home.resolve("moved/main.cu")));
    ide.find(row("moved"));
    ide.awaitGone(ofType("JProgressBar"));
    assertThat(project.resolveSibling("moved")).doesNotExist();

    dialogs.contextMenu("moved", "Copy...");
    ide.replaceText(name, "copy");
    ide.click(button("Copy"));
    ide.find(row("copy"));
    ide.awaitGone(ofType("JProgressBar"));
    Path copy = home.resolve("copy");
    assertThat(copy.resolve("data")).isSymbolicLink();
    return copy;
  }

  /** Its Makefile and the nvcc that it names both leave a file "ran" in {@code home}. */
  private static Path foreignProject(Path home) throws IOException {
    Path project = home.resolve("foreign");
    String touch = "touch '" + home.resolve("ran") + "'";
    write(project, "Makefile", "$(shell " + touch + ")\nall:\n\tnvcc main.cu\n");
    write(project, "main.cu", "int main() {}\n");
    write(project, "main.o", "");
    write(project, "program", "\177ELF");
    write(project, "obj/log.txt", "needle");
    write(project, "lib/Makefile", "all:\n\tnvcc -c part.cu\n");
    write(project, "lib/part.cu", "// needle\n");
    write(project, "nbproject/private/cuda.properties", "nvcc=tools/nvcc\n");
    Path nvcc = write(project, "tools/nvcc", "#!/bin/sh\n" + touch + "\n");
    assertThat(nvcc.toFile().setExecutable(true)).isTrue();
    return project;
  }

  private static Path write(Path folder, String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
