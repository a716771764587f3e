package org.cudabeans.toolchain.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.cudabeans.toolchain.project.ProjectKind;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.sample.Sample;
import org.cudabeans.toolchain.store.Folders;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A small SDK of our own, in the shape of NVIDIA's. */
class ClassicSdkTest {
  @TempDir Path root;
  private Bench bench;

  @BeforeEach
  void unpackSdk() throws Exception {
    bench = new Bench(root, "sdk/projects/template");
    bench.sandbox.output(
        root, "cp", "-r", Path.of("src/test/resources/classic-sdk").toAbsolutePath() + "/.", "sdk");
  }

  @Test
  void aProjectIsBridgedAndItsDangerousCleanIsNotRun() throws Exception {
    assertThat(ProjectKind.of(bench.folder)).isEqualTo(ProjectKind.CLASSIC_SDK);
    assertThat(bench.run(Target.EMULATOR))
        .isEqualTo("clock above 0, result 49\nPress ENTER to exit...\n");
    assertThat(bench.notices)
        .anyMatch(notice -> notice.contains("cudaThreadSynchronize"))
        .anyMatch(notice -> notice.contains("libcutil"));
    Path program = root.resolve("sdk/bin/linux/emurelease/template");
    assertThat(program).exists();

    Path notes = bench.write("notes~", "mine");
    bench.sandbox.run(bench.planner(Target.EMULATOR).clean());
    assertThat(program).doesNotExist();
    assertThat(notes).exists();

    bench.build(bench.planner(Target.GPU));
    assertThat(root.resolve("sdk/bin/linux/release/template")).exists();
  }

  @Test
  void aCopyIsRenamedAndBuildsWithoutTheSdk() throws Exception {
    Sample sample = Sample.in(root.resolve("sdk")).get(0);
    Bench copy = new Bench(root, "my projects/Übung 1");
    copy.sandbox.workbench().create(copy.folder, sample);
    Folders.delete(root.resolve("sdk"));

    assertThat(copy.run(Target.EMULATOR)).startsWith("clock above 0, result 49");
    copy.shell("make");
    assertThat(copy.folder.resolve("bin/linux/release/Übung-1")).isExecutable();
  }
}
