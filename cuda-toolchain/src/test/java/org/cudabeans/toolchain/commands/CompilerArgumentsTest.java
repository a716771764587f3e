package org.cudabeans.toolchain.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.cudabeans.toolchain.RandomText;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompilerArgumentsTest {
  @Test
  void anyDefineSurvivesNvccsListSyntax() {
    Random random = new Random(8);
    for (int i = 0; i < 2000; i++) {
      List<String> items = List.of("A" + RandomText.next(random), "B" + RandomText.next(random));
      assertThat(
              NvccLists.split(
                  NvccLists.escape(items.get(0)) + "," + NvccLists.escape(items.get(1))))
          .isEqualTo(items);
    }
  }

  @Test
  void keepsWhatChangesTheCodeAndDropsTheRest(@TempDir Path root) throws Exception {
    Files.writeString(root.resolve("more.rsp"), "-I\"my inc\" --options-file more.rsp");
    String output =
        "make[1]: Entering directory '"
            + root
            + "'\n"
            + "mkdir -p o; A=1 ccache /x/bin/nvcc -ccbin g++ -dc -I a,b -DX=1 -Xcompiler -Wall,-fplugin=evil.so,-DY --use_fast_math -arch=sm_86 -o o/x.c -x cu k.cpp\n"
            + "cd sub && x86_64-linux-gnu-g++-12 -std=gnu++14 -Werror -DL=1,2 @../more.rsp -MF d.c -c h.cpp\necho nvcc other.cu";

    assertThat(DryRun.commands(output, Path.of("/elsewhere"), List.of("-G")))
        .containsExactly(
            new UnitCommand(
                root.resolve("k.cpp"),
                true,
                List.of(
                    "-rdc=true",
                    "-I=" + root + "/a",
                    "-I=" + root + "/b",
                    "-DX=1",
                    "-Xcompiler=-Wall",
                    "-DY",
                    "--use_fast_math",
                    "-G"),
                List.of(86)),
            new UnitCommand(
                root.resolve("sub/h.cpp"),
                false,
                List.of("-std=c++14", "-DL=1\\,2", "-I=" + root + "/sub/my inc"),
                List.of()));
  }

  @Test
  void anyOutputIsReadWithoutAnException() {
    Random random = new Random(9);
    List<String> starts =
        List.of(
            " -I",
            " -D",
            " -Xcompiler ",
            " -optf ",
            " -x",
            " && cd ",
            "\nnvcc ",
            " a.cu ",
            " -arch=sm_");
    for (int i = 0; i < 2000; i++) {
      String output =
          "nvcc"
              + random
                  .ints(5, 0, starts.size())
                  .mapToObj(each -> starts.get(each) + RandomText.next(random))
                  .collect(Collectors.joining());
      assertThat(DryRun.commands(output, Path.of("/absent"), List.of()))
          .allMatch(command -> command.file().isAbsolute());
    }
  }
}
