package org.cudabeans.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.application.harness.Widget.ofType;
import static org.cudabeans.application.harness.Widget.row;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;

/**
 * Times large trees in the real IDE: from Enter in File &gt; Open Project until the project's node
 * shows, and from expanding the node until its files do.
 */
class OpenProjectBenchmark {
  private static final int FILES_IN_A_FOLDER = 50;
  private static final int ROUNDS = 3;

  @UiTest
  void measureOpening(Ide ide, Sandbox sandbox) throws Exception {
    ide.start();
    time(ide, tree(sandbox, "first", 5_000, false), "5,000 nested, the IDE's first project");
    for (int files : List.of(5_000, 50_000)) {
      for (int round = 0; round < ROUNDS; round++) {
        time(ide, tree(sandbox, "nested" + files + "-" + round, files, false), files + " nested");
        time(ide, tree(sandbox, "flat" + files + "-" + round, files, true), files + " flat");
      }
    }
    assertThat(sandbox.ideLog()).content().doesNotContain("Indexing of: ");
  }

  private static void time(Ide ide, Path project, String label) throws Exception {
    ProjectDialogs dialogs = new ProjectDialogs(ide);
    String name = project.getFileName().toString();
    dialogs.choose(project);
    long start = System.nanoTime();
    ide.press("ENTER");
    ide.awaitGone(ProjectDialogs.CHOOSER);
    ide.find(row(name));
    long opened = System.nanoTime();
    ide.find(ofType("Row").containing("a000000"));
    long listed = System.nanoTime();
    System.out.printf(
        Locale.ROOT,
        "%s: node after %.2f s, files after %.2f s%n",
        label,
        (opened - start) / 1e9,
        (listed - start) / 1e9);
    dialogs.close(name);
  }

  /** The nested tree has two levels of folders. */
  private static Path tree(Sandbox sandbox, String name, int files, boolean flat)
      throws IOException {
    Path root = Files.createDirectories(sandbox.folder().resolve("trees").resolve(name));
    Files.writeString(root.resolve("Makefile"), "all:\n\tnvcc main.cu\n");
    for (int i = 0; i < files; i++) {
      int group = i / FILES_IN_A_FOLDER;
      Path folder = flat ? root : root.resolve("a%06d/b%d".formatted(group / 10, group));
      Files.writeString(
          Files.createDirectories(folder).resolve("a%06d.cu".formatted(i)), "int value;\n");
    }
    return root;
  }
}
