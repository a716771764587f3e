package org.cudabeans.toolchain.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.cudabeans.toolchain.Sandbox;
import org.cudabeans.toolchain.advice.FixableException;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.project.ProjectSettings;
import org.cudabeans.toolchain.project.Setting;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.run.ExternalTerminal;
import org.cudabeans.toolchain.template.NewProject;
import org.cudabeans.toolchain.template.Template;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Project Properties reach the compiler and the program, for our Makefile and for another. */
class SettingsTest {
  private static final String SHOW =
      """
      #include <cstdio>
      #include <cstdlib>
      #include <unistd.h>
      #include "far.h"
      extern "C" int archived();
      int main(int count, char **arguments) {
        printf("%s|%d|%d|%ld|%s|", TEXT, FAR, archived(), __cplusplus, arguments[count - 1]);
        printf("%s|%s|%s", getenv("GREETING"), getenv("PATH"), getcwd(nullptr, 0));
      }
      """;

  @TempDir Path root;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void everySettingArrivesAsTyped(boolean generated) throws Exception {
    Bench bench = new Bench(root, "Übung 1");
    if (generated) {
      NewProject.create(bench.folder, Template.HELLO);
    } else {
      bench.write("Makefile", "app: hello.cu\n\tnvcc -c $<\n\tg++ hello.o -lcudart -o $@\n");
    }
    bench.write("hello.cu", SHOW);
    bench.write("../my headers/far.h", "#define FAR 5\n");
    bench.write("../my libs/a.c", "int archived(void) { return 6; }\n");
    bench.shell("cd '../my libs' && gcc -c a.c && ar rc libmine.a a.o");
    bench.set(Setting.INCLUDES, "'../my headers'");
    bench.set(Setting.DEFINES, "'TEXT=\"a, $(touch ran) `b`\"'");
    bench.set(Setting.LIBRARIES, "'-L../my libs' mine");
    bench.set(Setting.STANDARD, "C++14");
    bench.set(Setting.ARCHITECTURES, "8.6, sm_90");
    bench.set(Setting.ARGUMENTS, "first 'x $(y)'");
    bench.set(Setting.RUN_FOLDER, "../my libs");
    bench.set(
        Setting.ENVIRONMENT,
        "WHO = wörld\r\n# comment\r\nGREETING=hello ${WHO} $$5\r\nPATH=/first:$UNSET:$PATH");

    assertThat(bench.run(Target.EMULATOR))
        .startsWith("a, $(touch ran) `b`|5|6|201402|x $(y)|hello wörld $5|/first:/")
        .endsWith("|" + root.resolve("my libs"));
    assertThat(bench.folder.resolve("ran")).doesNotExist();
  }

  @Test
  void wrongValuesAreNamedWithTheirFile() throws Exception {
    Bench bench = new Bench(root, "p");
    NewProject.create(bench.folder, Template.HELLO);
    assertThatThrownBy(() -> bench.set(Setting.ENVIRONMENT, "no equals sign"))
        .hasMessageContaining("NAME=VALUE");

    bench.set(Setting.WORD_SIZE, "32");
    assertThatThrownBy(() -> bench.run(Target.EMULATOR))
        .isInstanceOf(FixableException.class)
        .hasMessageContaining("CUDA 12.0");

    Path file = bench.write(ProjectSettings.SHARED_FILE, "release.architectures=ampere\n");
    assertThatThrownBy(() -> bench.run(Target.EMULATOR))
        .hasMessageContaining(file + " has a wrong release.architectures");
  }

  @Test
  void anExternalTerminalGetsTheRunAndWaitsForAKey() throws Exception {
    Sandbox sandbox = new Sandbox(root).withOnly("sh", "env", "stty", "dd");
    sandbox.script("bin/xterm", "shift; \"$@\"");
    Path program = sandbox.script("a=b/it's", "echo \"$1 $NAME ${PWD##*/}\"; exit 3");
    Plan plan =
        new Plan(List.of(program.toString(), "$(x)"), program.getParent(), Map.of("NAME", "a b"));

    assertThat(sandbox.run(List.of(ExternalTerminal.around(plan, sandbox.machine()))).output())
        .startsWith("$(x) a b a=b\n")
        .contains("status 3. Press any key");
  }
}
