package org.cudabeans.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.cudabeans.toolchain.store.Folders;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SingleFileTest {
  private static final String ECHO =
      """
      #include <cstdio>
      #include "status.h"
      __global__ void show(int c) { printf("typed %c\\n", c); }
      int main(int count, char **arguments) {
        for (int i = 1; i < count; i++) printf("[%s]", arguments[i]);
        show<<<1, 1>>>(getchar());
        cudaDeviceSynchronize();
        return STATUS;
      }
      """;

  @TempDir Path folder;

  @Test
  void theProgramOwnsItsArgumentsStreamsAndStatus() throws Exception {
    User user = new User(folder).typing("x");
    Path source = user.write("Übung 1/Echo 1.CU", "\uFEFF" + ECHO.replace("\n", "\r\n"));
    Path header = user.write("Übung 1/status.h", "#define STATUS 7\n");

    User.Result run =
        user.cudabeans(
            "run",
            "Übung 1/Echo 1.CU",
            "--emu",
            "--",
            "a b",
            "--gpu",
            "$(id)",
            "@streams/in",
            "--",
            "");

    assertThat(run.out())
        .as(run.err())
        .isEqualTo("[a b][--gpu][$(id)][@streams/in][--][]typed x\n");
    assertThat(run.status()).isEqualTo(7);
    assertThat(Folders.list(source.getParent(), "*")).containsExactly(source, header);
  }

  @Test
  void rebuildsOnlyAfterAChangeAndNeverRunsAStaleProgram() throws Exception {
    User user = new User(folder);
    user.write(
        "a.cu", "#include \"status.h\"\n#warning compiled\nint main() { return STATUS + MORE; }\n");
    Path older = user.write("older.h", "#define STATUS 20\n");
    Path header = user.write("status.h", "#define STATUS 10\n");
    String[] run = {"run", "a.cu", "--emu", "--nvcc-flags=-DMORE=1"};

    assertThat(user.cudabeans(run).err()).contains("compiled");
    assertThat(user.cudabeans(run)).isEqualTo(new User.Result(11, "", ""));

    Files.move(older, header, StandardCopyOption.REPLACE_EXISTING);
    assertThat(user.cudabeans(run).status()).isEqualTo(21);
    run[3] = "--nvcc-flags=-DMORE=2";
    assertThat(user.cudabeans(run).status()).isEqualTo(22);

    Files.writeString(header, "#error broken\n");
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThat(user.cudabeans(run).err()).contains("status.h:1: error: #error broken");
    }
  }

  @Test
  void aSignalIsNamed() throws Exception {
    User user = new User(folder);
    user.write("a.cu", "#include <cstdlib>\nint main() { abort(); }\n");

    User.Result run = user.cudabeans("run", "a.cu", "--emu");

    assertThat(run.status()).isEqualTo(134);
    assertThat(run.err()).contains("SIGABRT");
  }

  @Test
  void aNameThatNvccWouldExecuteIsRefused() throws Exception {
    User user = new User(folder);
    user.write("$(touch ran)/a.cu", "int main() {}\n");

    assertThat(user.cudabeans("build", "$(touch ran)/a.cu", "--emu").err())
        .contains("nvcc cannot handle the $(");
    assertThat(folder.resolve("ran")).doesNotExist();
  }
}
