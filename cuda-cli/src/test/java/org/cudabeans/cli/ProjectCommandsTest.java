package org.cudabeans.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.cudabeans.toolchain.template.Template;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ProjectCommandsTest {
  private static final String PROJECT = "my projects/Übung 1";

  @TempDir Path folder;
  private User user;

  @BeforeEach
  void logIn() {
    user = new User(folder);
  }

  @ParameterizedTest
  @EnumSource
  void everyTemplatePassesOnTheEmulatorWithoutAWarning(Template template) throws Exception {
    user.cudabeans("new", PROJECT, "--template", template.id()).succeeded();

    for (User.Result run :
        List.of(
            user.cudabeans("run", PROJECT, "--emu"),
            user.cudabeans("run", PROJECT, "--emu", "--debug"))) {
      assertThat(run.succeeded()).endsWith("PASSED\n").doesNotContain("Compiling");
      assertThat(run.err()).contains("Compiling").doesNotContain("warning");
    }
  }

  @Test
  void aTemplateNoticesAWrongKernel() throws Exception {
    user.cudabeans("new", "p").succeeded();
    Path source = folder.resolve("p/vector_add.cu");
    Files.writeString(
        source, Files.readString(source).replace("sum[i] = a[i] + b[i]", "sum[i] = a[i]"));

    User.Result run = user.cudabeans("run", "p");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).contains("FAILED");
    assertThat(run.err()).startsWith("Using the emulator (emu=1): ");
  }

  @Test
  void withoutAGpuItBuildsForOneButRefusesToRun() throws Exception {
    user.cudabeans("new", "p", "--template", "Hello").succeeded();

    User.Result run = user.cudabeans("run", "p", "--gpu");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).startsWith("cudabeans: error: Cannot run on a GPU: ").hasLineCount(1);

    assertThat(user.cudabeans("build", "p", "--gpu").succeeded()).isEmpty();
    assertThat(folder.resolve("p/bin/linux/release/p")).isExecutable();
    user.cudabeans("clean", "p", "--gpu").succeeded();
    assertThat(folder.resolve("p/bin")).doesNotExist();
  }

  @Test
  void errorsNameTheFileFromWhereTheUserStands() throws Exception {
    user.cudabeans("new", PROJECT).succeeded();
    user.write(PROJECT + "/broken.cu", "\nint value = missing;\n");

    User.Result run = user.cudabeans("run", PROJECT, "--emu");

    assertThat(run.status()).isNotZero();
    assertThat(run.out()).isEmpty();
    assertThat(run.err())
        .contains("\n" + PROJECT + "/broken.cu:2: error: identifier \"missing\" is undefined\n");
  }

  @Test
  void flagsReachNvccAsTyped() throws Exception {
    user.cudabeans("new", "p", "--template", "hello").succeeded();
    user.write("p/hello.cu", "#include <cstdio>\nint main() { std::puts(TEXT); }\n");

    assertThat(
            user.cudabeans("run", "p", "--emu", "--nvcc-flags=-DTEXT='\"a  #b; c\"' -arch=sm_90")
                .succeeded())
        .isEqualTo("a  #b; c\n");
  }

  @Test
  void aMissingToolGetsOneSentence() throws Exception {
    user.cudabeans("new", "p").succeeded();

    assertThat(user.withOnly("make").cudabeans("run", "p", "--emu").err())
        .startsWith("cudabeans: error: No nvcc was found: ")
        .contains("install")
        .hasLineCount(1);
    user.script("bin/nvcc", "echo 'Cuda compilation tools, release 13.0, V13.0.88'");
    assertThat(user.cudabeans("run", "p", "--emu").err())
        .startsWith("cudabeans: error: No g++ was found")
        .contains("apt install g++")
        .hasLineCount(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "run absent|absent does not exist",
        "build streams|not a CUDA project",
        "run streams/in|neither a project folder nor a .cu file",
        "new p --template cube|choose one of vector-add",
        "new streams|not empty",
        "run a b|Put -- before",
        "build --fast|--fast"
      })
  void misuseIsExplainedWithoutAStackTrace(String command, String cause) throws Exception {
    User.Result result = user.cudabeans(command.split(" "));

    assertThat(result.status()).isNotZero();
    assertThat(result.err()).contains("cudabeans: error: ", cause).doesNotContain("\tat ");
  }
}
