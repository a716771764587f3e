package org.cudabeans.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The checkout's ./cudabeans, on a machine where apt-get and Maven are stand-ins that keep a log.
 */
class EntryScriptTest {
  @TempDir Path folder;
  private User user;

  @BeforeEach
  void checkOut() throws Exception {
    user =
        new User(folder)
            .withOnly(
                "bash",
                "env",
                "dirname",
                "readlink",
                "find",
                "date",
                "touch",
                "flock",
                "mkdir",
                "cp",
                "chmod");
    user.environment.put("JAVA_HOME", System.getProperty("java.home"));
    for (String file : List.of("cudabeans", "scripts/set-up.sh")) {
      user.write(file, Files.readString(Path.of("..", file)));
    }
    user.write("pom.xml", "");
    user.write("module/pom.xml", "");
    user.write("module/src/main/A.java", "");
    user.script(
        "launcher",
        "echo \"launcher $*\" >>log; [ \"$1\" = setup ] && echo /bin/sh || echo started");
    user.script(
        "maven",
        "echo maven >>log; b=application/target/cudabeans/bin; mkdir -p $b; cp launcher $b/cudabeans");
    user.script("bin/sudo", "exec \"$@\"");
    user.script(
        "bin/apt-get",
        "echo \"apt-get $*\" >>log; for p in mvn make g++; do cp maven bin/$p; done");
    user.write("log", "");
  }

  /** Root is never asked, so root runs the script as nobody. */
  private User.Result start() throws Exception {
    List<String> command = new ArrayList<>();
    if (System.getProperty("user.name").equals("root")) {
      user.execute(List.of("chmod", "-R", "a+rwX", folder.toString())).succeeded();
      command.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
    }
    command.addAll(List.of("bash", "cudabeans", "run", "a b"));
    return user.execute(command);
  }

  private List<String> takeLog() throws IOException {
    List<String> lines = Files.readAllLines(folder.resolve("log"));
    user.write("log", "");
    return lines;
  }

  @Test
  void asksOnceThenInstallsBuildsAndStarts() throws Exception {
    user.typing("y\n");
    User.Result first = start();

    assertThat(first.succeeded()).isEqualTo("started\n");
    assertThat(first.err()).contains("Maven, make, g++", "nvcc").containsOnlyOnce("Install now?");
    assertThat(String.join("\n", takeLog()))
        .containsSubsequence(
            "install", "maven make g++", "\nmaven\n", "launcher setup --yes", "launcher run a b");

    assertThat(start().err()).isEmpty();
    assertThat(takeLog()).containsExactly("launcher run a b");

    Files.delete(folder.resolve("module/src/main/A.java"));
    start().succeeded();
    assertThat(takeLog()).contains("maven");
  }

  @ParameterizedTest
  @ValueSource(strings = {"n\n", ""})
  void installsNothingWithoutConsent(String answer) throws Exception {
    user.typing(answer);

    assertThat(start().err()).contains("Nothing was installed");
    assertThat(takeLog()).isEmpty();
  }

  @Test
  void doesNotAskInCi() throws Exception {
    user.environment.put("CI", "true");
    User.Result result = start();

    assertThat(result.succeeded()).isEqualTo("started\n");
    assertThat(result.err()).doesNotContain("Install now?");
  }
}
