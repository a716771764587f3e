package org.cudabeans.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.application.harness.Widget.button;
import static org.cudabeans.application.harness.Widget.editor;
import static org.cudabeans.application.harness.Widget.text;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;
import org.junit.jupiter.api.Tag;

/** bin/cudabeans. */
class LauncherIT {
  private static final String LAUNCHER = Sandbox.LAUNCHER.toString();

  @UiTest
  void worksThroughALinkFromAFolderWithSpaces(Ide ide, Sandbox sandbox) throws Exception {
    Path copy = sandbox.folder().resolve("my tools");
    sandbox.run(sandbox.folder(), "cp", "-al", Sandbox.INSTALLATION.toString(), copy.toString());
    Path link = sandbox.folder().resolve("link");
    Files.createSymbolicLink(link, Path.of("my tools/bin/cudabeans"));
    String name = "it's \"$(touch ran)\" `touch ran`.cu";
    Files.writeString(sandbox.folder().resolve(name), "// an odd name\n");

    assertThat(sandbox.run(sandbox.folder(), link.toString(), "--version").output())
        .containsIgnoringCase("cudabeans");
    ide.startWith(link, name);
    ide.find(editor().containing("// an odd name"));
    ide.menu("Help", "About");
    ide.find(text("CudaBeans is built on"));
    ide.click(button("Close"));
    ide.awaitGone(text("CudaBeans is built on"));

    assertThat(sandbox.folder().resolve("ran")).doesNotExist();
    assertThat(sandbox.ideCache()).isNotEmptyDirectory();
  }

  @Tag("slow")
  @UiTest
  void runsAProjectOnJava25InTheDarkTheme(Ide ide, Sandbox sandbox) throws Exception {
    Optional<Path> jdk = java25();
    assumeTrue(jdk.isPresent(), "No Java 25 with a GUI is in /usr/lib/jvm");
    Path project = sandbox.newProject("modern");
    sandbox.environment().put("JAVA_HOME", jdk.get().toString());

    ide.startOn(project, "vector_add.cu", "--laf", "com.formdev.flatlaf.FlatDarkLaf");
    assertThat(ide.awaitEnd(ide.startJob("F6"))).contains("PASSED");
    ide.photograph(sandbox.folder().resolve("dark.png"));
    ide.quit();

    assertThat(sandbox.ideLog()).content().containsPattern("Java; VM; Vendor += 25");
  }

  @UiTest
  void explainsWhyNoWindowCanOpen(Sandbox sandbox) throws Exception {
    assertRefused(sandbox, "DISPLAY is not set");
    sandbox.environment().put("DISPLAY", "invalid");
    assertRefused(sandbox, "cannot open the display");
    assertRefused(sandbox, "is Java 1.8", "--jdkhome", standInJdk(sandbox, "1.8"));
    assertRefused(sandbox, "is Java 11", "--jdkhome", standInJdk(sandbox, "11"));
    assertRefused(sandbox, "install openjdk-21-jre", "--jdkhome", standInJdk(sandbox, "21"));
    assertRefused(sandbox, "install Java 17", "--jdkhome", sandbox.folder().toString());
    assertRefused(sandbox, "--userdir needs a folder", "--userdir");
  }

  private static void assertRefused(Sandbox sandbox, String cause, String... options)
      throws Exception {
    String[] command =
        Stream.concat(Stream.of(LAUNCHER), Stream.of(options)).toArray(String[]::new);
    Sandbox.Result result = sandbox.run(sandbox.folder(), command);
    assertThat(result.output()).hasLineCount(1).contains(cause);
    assertThat(result.status()).isEqualTo(1);
  }

  /** A headless Java that can only say what it is. */
  private static String standInJdk(Sandbox sandbox, String release) throws IOException {
    Path home = sandbox.folder().resolve("jdk-" + release);
    Path java = Files.createDirectories(home.resolve("bin")).resolve("java");
    Files.writeString(
        java,
        """
        #!/bin/sh
        echo "    java.home = ${0%%/bin/java}" >&2
        echo "    java.specification.version = %s" >&2
        """
            .formatted(release));
    assertThat(java.toFile().setExecutable(true)).isTrue();
    return home.toString();
  }

  private static Optional<Path> java25() throws IOException {
    Path jdks = Path.of("/usr/lib/jvm");
    if (!Files.isDirectory(jdks)) {
      return Optional.empty();
    }
    try (Stream<Path> homes = Files.list(jdks)) {
      return homes
          .filter(home -> home.getFileName().toString().matches(".*-25\\b.*"))
          .filter(home -> Files.exists(home.resolve("lib/libawt_xawt.so")))
          .findFirst();
    }
  }
}
