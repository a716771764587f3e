package org.cudabeans.toolchain.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.host.Platform;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RelocationTest {
  private static final FileTime LONG_AGO = FileTime.fromMillis(86_400_000);

  @Test
  void everythingArrivesAsItWas(@TempDir Path home) throws Exception {
    Trust trust = trustIn(home);
    Path project = Files.createDirectory(home.resolve("project"));
    Files.writeString(Files.createDirectory(project.resolve(".git")).resolve("HEAD"), "main");
    Files.createSymbolicLink(project.resolve("data"), Path.of("../nowhere"));
    Path program = Files.writeString(project.resolve("program"), "built");
    assertThat(program.toFile().setExecutable(true)).isTrue();
    Files.setLastModifiedTime(program, LONG_AGO);

    Path copy = home.resolve("new place/v1.2");
    new Relocation(project, copy).copy(trust);
    assertThat(trust.covers(copy)).isFalse();
    trust.grant(project);
    Path moved = home.resolve("moved");
    new Relocation(project, moved).move(trust);
    assertThat(trust.covers(moved)).isTrue();

    assertThat(project).doesNotExist();
    for (Path folder : new Path[] {copy, moved}) {
      assertThat(folder.resolve(".git/HEAD")).hasContent("main");
      assertThat(folder.resolve("data")).isSymbolicLink();
      assertThat(folder.resolve("program")).isExecutable();
      assertThat(Files.getLastModifiedTime(folder.resolve("program"))).isEqualTo(LONG_AGO);
    }
  }

  @Test
  void takenPlacesAndItsOwnFolderAreRefused(@TempDir Path home) throws Exception {
    Path project = Files.createDirectory(home.resolve("project"));
    Path taken = Files.createDirectory(home.resolve("taken"));
    Path link = Files.createSymbolicLink(home.resolve("link"), project);

    assertThatThrownBy(() -> new Relocation(project, taken).move(trustIn(home)))
        .hasMessageEndingWith("already exists.");
    assertThatThrownBy(() -> new Relocation(project, link.resolve("a/b")).copy(trustIn(home)))
        .hasMessageContaining("outside");
    assertThat(project).isEmptyDirectory();
  }

  private static Trust trustIn(Path home) {
    return new Trust(new Machine(Platform.LINUX, Map.of("HOME", home.toString())));
  }
}
