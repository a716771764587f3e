package org.cudabeans.toolchain.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.cudabeans.toolchain.Sandbox;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.ProjectSettings;
import org.cudabeans.toolchain.store.Folders;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewProjectTest {
  @TempDir Path root;

  @Test
  void aNewProjectIsTrustedAndNamesNoInstallation() throws Exception {
    Workbench workbench = new Sandbox(root).workbench();
    Path folder = workbench.create(root.resolve("my projects/Übung 1"), Template.MIXED).folder();

    assertThat(CudaProject.isProject(folder)).isTrue();
    assertThat(workbench.trust().covers(folder)).isTrue();
    assertThat(workbench.trust().covers(root)).isFalse();
    assertThat(Files.readString(folder.resolve("Makefile"))).contains("EXECUTABLE := Übung-1\n");
    for (String name : List.of("Makefile", "common.mk", ProjectSettings.SHARED_FILE)) {
      assertThat(Files.readString(folder.resolve(name)))
          .doesNotContain(root.toString(), Path.of("").toAbsolutePath().toString());
    }
  }

  @Test
  void neverOverwrites() throws Exception {
    Path mine = new Sandbox(root).write("used/Makefile", "mine");

    assertThatThrownBy(() -> NewProject.create(mine.getParent(), Template.HELLO))
        .hasMessageContaining("not empty");
    assertThat(Folders.list(mine.getParent(), "*")).containsExactly(mine);
    assertThat(mine).hasContent("mine");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "' '|a name",
        "a/b|without /",
        "..|without /",
        "file|not a folder",
        "$(id)|nvcc cannot handle the $(",
        "a\"b|nvcc cannot handle the \""
      })
  void badNamesAreExplained(String name, String cause) throws Exception {
    Files.createFile(root.resolve("file"));
    assertThat(NewProject.problem(root.toString(), name).orElseThrow()).contains(cause);
  }

  @Test
  void typedBlanksAndTildeMeanWhatTheyDoInAShell() {
    assertThat(NewProject.folder(" ~/cuda ", " first "))
        .isEqualTo(Path.of(System.getProperty("user.home"), "cuda", "first"));
    assertThat(NewProject.problem("relative", "first").orElseThrow()).contains("full path");
  }
}
