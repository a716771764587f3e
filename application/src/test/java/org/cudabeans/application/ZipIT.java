package org.cudabeans.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.application.harness.Widget.editor;

import java.nio.file.Files;
import java.nio.file.Path;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;

/** cudabeans-VERSION.zip, unpacked as a user would. */
class ZipIT {
  private static final Path ZIP = Path.of(System.getProperty("cudabeans.zip"));
  private static final String TOP_FOLDER = ZIP.getFileName().toString().replace(".zip", "");

  @UiTest
  void zipRunsReadOnlyThroughALinkAndProjectsSurviveItsMove(Ide ide, Sandbox sandbox)
      throws Exception {
    Path home = sandbox.folder();
    Path install = unpack(sandbox, "my tools");
    Path link = Files.createSymbolicLink(home.resolve("link"), install.resolve("bin/cudabeans"));
    Path project = home.resolve("first");
    succeed(sandbox, home, "chmod", "-R", "a-w", install.toString());
    try {
      succeed(sandbox, home, link.toString(), "new", "first");
      assertThat(succeed(sandbox, project, link.toString(), "run")).contains("PASSED");
      assertThat(succeed(sandbox, project, "make", "emu=1", "run")).contains("PASSED");
      ide.startWith(link, project.resolve("vector_add.cu").toString());
      ide.find(editor().containing("vectorAdd"));
      ide.quit();
      // File modes do not stop root.
      assertThat(succeed(sandbox, install, "find", ".", "-newer", link.toString())).isEmpty();
    } finally {
      succeed(sandbox, home, "chmod", "-R", "u+w", install.toString());
    }

    Path moved = Files.move(install, home.resolve("moved"));
    changeKernel(project, 1001);
    assertThat(succeed(sandbox, project, moved + "/bin/cudabeans", "run")).contains("PASSED");
    changeKernel(project, 1002);
    assertThat(succeed(sandbox, project, "make", "emu=1", "run")).contains("PASSED");
  }

  @UiTest
  void zipHasLicencesCompletionAndADesktopEntry(Sandbox sandbox) throws Exception {
    Path install = unpack(sandbox, "tools");
    assertThat(install.resolve("LICENSE")).content().contains("Apache License");
    assertThat(install.resolve("THIRD-PARTY.txt")).content().contains("JCuda");
    assertThat(install.resolve("platform/LICENSE")).content().containsIgnoringCase("flatlaf");
    assertThat(install.resolve("ide/LICENSE")).content().containsIgnoringCase("lsp4j");
    assertThat(install.resolve("share/applications/cudabeans.desktop"))
        .content()
        .contains("Icon=cudabeans");
    assertThat(install.resolve("share/icons/hicolor/scalable/apps/cudabeans.svg")).isNotEmptyFile();

    assertThat(complete(sandbox, install, "cudabeans doc")).isEqualTo("doctor");
    assertThat(complete(sandbox, install, "cudabeans run --em")).isEqualTo("--emu");
  }

  private static Path unpack(Sandbox sandbox, String folder) throws Exception {
    succeed(sandbox, sandbox.folder(), "unzip", "-q", ZIP.toString(), "-d", folder);
    assertThat(sandbox.folder().resolve(folder).toFile().list()).containsExactly(TOP_FOLDER);
    return sandbox.folder().resolve(folder).resolve(TOP_FOLDER);
  }

  /** Makes a kernel that no cache has, so the emulator's compiler must be found. */
  private static void changeKernel(Path project, int mark) throws Exception {
    Path source = project.resolve("vector_add.cu");
    String guard = "if (i == -" + mark + ") return; ";
    Files.writeString(source, Files.readString(source).replace("if (i < n)", guard + "if (i < n)"));
  }

  private static String complete(Sandbox sandbox, Path install, String line) throws Exception {
    String script =
        """
        source share/bash-completion/completions/cudabeans
        COMP_LINE=$1 COMP_WORDS=($1)
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_cudabeans 2>/dev/null # compopt objects to being called outside a prompt
        echo "${COMPREPLY[@]}"
        """;
    return succeed(sandbox, install, "bash", "-c", script, "bash", line).strip();
  }

  private static String succeed(Sandbox sandbox, Path folder, String... command) throws Exception {
    Sandbox.Result result = sandbox.run(folder, command);
    assertThat(result.status()).as(result.output()).isZero();
    return result.output();
  }
}
