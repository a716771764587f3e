package org.cudabeans.application;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.cudabeans.application.harness.LoopbackHost;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;
import org.cudabeans.toolchain.store.AtomicFiles;
import org.cudabeans.toolchain.store.Folders;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** The command line with --host. */
class HostCommandsIT {
  private static final String ODD = "it's \"$(touch ran)\" `touch ran` ü\\n";
  private static final String ENDLESS =
      "setsid sleep 600 >/dev/null 2>&1 & echo started; sleep 600";

  private Sandbox sandbox;
  private Path project;

  @BeforeEach
  void startHost(Sandbox sandbox) throws Exception {
    this.sandbox = sandbox;
    project = sandbox.folder().resolve("my project's ü");
    LoopbackHost.serve(sandbox);
  }

  @AfterEach
  void nothingIsLeftBehind() throws Exception {
    LoopbackHost.awaitQuiet(sandbox);
  }

  @UiTest
  void buildsAndRunsWithInputAndLeadsErrorsToLocalFiles() throws Exception {
    project = sandbox.newProject("my project's ü", "__global__ void kernel() {\n  missing();\n}\n");
    assertThat(cudabeans("run", "--host", "box").output())
        .contains("\nmain.cu:2: error: identifier \"missing\" is undefined");

    write(
        "main.cu",
        "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); printf(\"twice %d\\n\", 2 * n); return n; }\n");
    Sandbox.Result result =
        sandbox.run(
            project, "sh", "-c", "echo 7 | \"$0\" run --host box", Sandbox.LAUNCHER.toString());
    assertThat(result.output())
        .contains("Sending 1 file to box", "Compiling main.cu", "twice 14\n");
    assertThat(result.status()).isEqualTo(7);
    assertThat(project.resolve("obj")).doesNotExist();

    assertThat(cudabeans("build", "--host", "box")).isEqualTo(new Sandbox.Result(0, ""));
    assertThat(cudabeans("clean", "--host", "box").status()).isZero();
    assertThat(LoopbackHost.copyOf(project.resolve("obj"))).doesNotExist();
  }

  @Tag("slow")
  @UiTest
  void everyKindOfProjectBuildsThere() throws Exception {
    write("../common/answer.h", "#define ANSWER 42\n");
    write(
        "main.cu",
        "#include <cstdio>\n#include \"../common/answer.h\"\n__global__ void k() {}\nint main() { printf(\"answer %d\\n\", ANSWER); }\n");
    assertThat(cudabeans("run", "main.cu", "--host", "box").output()).contains("answer 42");
    assertThat(cudabeans("run", "--host", "box").output())
        .contains("Compiling main.cu", "answer 42");

    write("../common/answer.h", "#define ANSWER 43\n");
    assertThat(cudabeans("run", "main.cu", "--host", "box").output()).contains("answer 43");
    write("Makefile", "app: main.cu\n\tnvcc -arch=sm_30 $< -o $@\n");
    assertThat(cudabeans("run", "--host", "box", "--nvcc-flags=-arch=sm_80").output())
        .contains("-o app", "answer 43");
    assertThat(cudabeans("run", "--host", "box", "--nvcc-flags=-arch=sm_80").output())
        .doesNotContain("-o app")
        .contains("answer 43");

    Files.delete(project.resolve("Makefile"));
    project = Files.move(project, project.resolveSibling("with cmake"));
    write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.20)\nproject(app CUDA)\nadd_executable(app main.cu)\n");
    assertThat(cudabeans("run", "--host", "box").output())
        .contains("Built target app", "answer 43");
  }

  @UiTest
  void wordsArriveAsTypedAndTheStatusIsTrue() throws Exception {
    program(
        "printf '[%s]\\n' \"$@\" \"$OWN\" \"$LOADED\" \"$HOME\"; cat \"$1\"; [ \"$2\" != crash ] || kill -SEGV $$; exit 255");
    write(ODD, "odd file\n");
    write(
        "nbproject/private/cuda.properties", "environment=OWN=a 'b' \"c\" $$(touch ran) $LOADED\n");
    cudabeans("hosts", "box", "--set-up", "echo loading; export LOADED='from set-up'");

    for (String slurm : List.of("--no-slurm", "--slurm")) {
      cudabeans("hosts", "box", slurm);
      Sandbox.Result result =
          cudabeans("run", "--host", "box", "--", ODD, "", ":", "two\nlines", "*", "~");
      assertThat(result.output())
          .contains(
              "["
                  + ODD
                  + "]\n[]\n[:]\n[two\nlines]\n[*]\n[~]\n[a 'b' \"c\" $(touch ran) from set-up]\n[from set-up]\n["
                  + LoopbackHost.HOME
                  + "]\nodd file\n");
      assertThat(result.status()).isEqualTo(255);
      assertThat(cudabeans("run", "--host", "box", "--", ODD, "crash").status()).isEqualTo(139);
    }
    assertThat(
            sandbox
                .run(LoopbackHost.HOME, "find", ".", project.toString(), "-name", "ran")
                .output())
        .isEmpty();
  }

  @UiTest
  void onlySourcesGoUpAndFetchingKeepsLocalEdits() throws Exception {
    program("find . -type f | sort; for file in $*; do echo host >$file; done");
    for (String file :
        List.of(
            "edited.txt",
            "plain.txt",
            "gone.txt",
            "old.o",
            "obj/debug/x.d",
            "secret.env",
            "data/big",
            "keep.env",
            ".git/x")) {
      write(file, "local\n");
    }
    write(".gitignore", "*.env\n!keep.env\ndata/\n");
    assertThat(cudabeans("run", "--host", "box").output())
        .endsWith(
            "\n./.gitignore\n./Makefile\n./edited.txt\n./gone.txt\n./keep.env\n./plain.txt\n./program\n");

    Files.delete(project.resolve("gone.txt"));
    assertThat(
            cudabeans("run", "--host", "box", "--", "edited.txt", "plain.txt", "data/new").output())
        .doesNotContain("gone.txt")
        .contains("Runs have written 3 files on box");
    write("edited.txt", "my edit\n");
    assertThat(cudabeans("fetch", "--host", "box").output())
        .contains("Kept your edited.txt", "Fetched plain.txt");
    assertThat(project.resolve("edited.txt")).hasContent("my edit");
    assertThat(List.of("edited.from-box.txt", "plain.txt", "data/new"))
        .allSatisfy(file -> assertThat(project.resolve(file)).hasContent("host"));
    assertThat(cudabeans("fetch", "--host", "box").output()).contains("No run on box has written");
  }

  @UiTest
  void aDroppedConnectionIsNamedAndEndsTheRun() throws Exception {
    program("echo result >result.txt; " + ENDLESS);
    for (String slurm : List.of("--no-slurm", "--slurm")) {
      cudabeans("hosts", "box", slurm);
      Process run = startUntil("started");
      LoopbackHost.dropConnections();
      assertThat(run.inputReader(UTF_8).lines())
          .anyMatch(line -> line.contains("The connection to box was lost"));
      assertThat(run.waitFor()).isEqualTo(1);
      LoopbackHost.awaitQuiet(sandbox);
    }
    assertThat(cudabeans("fetch", "--host", "box").output()).contains("Fetched result.txt");
  }

  @UiTest
  void aQueuedJobShowsItsReasonAndIsCancelled() throws Exception {
    program(ENDLESS);
    cudabeans(
        "hosts", "box", "--partition", "closed", "--account", "lab", "--gpus", "1", "--time", "5");
    Process run = startUntil("is pending: PartitionDown");
    assertThat(LoopbackHost.queue(sandbox)).matches("PENDING closed lab 5:00 gres.gpu:1\n");
    run.destroyForcibly().waitFor();
    LoopbackHost.awaitQuiet(sandbox);

    cudabeans("hosts", "box", "--partition", "absent");
    assertThat(cudabeans("run", "--host", "box").output())
        .containsIgnoringCase("invalid partition");
    assertThat(cudabeans("devices", "--host", "box").output()).contains("gpu has gpu:1");
  }

  @UiTest
  void eachObstacleIsNamed() throws Exception {
    program("wc -c <large");
    assertThat(cudabeans("run", "--host", "impostor").output())
        .contains("The key of impostor is not the one in your known_hosts");
    assertThat(cudabeans("run", "--host=-oProxyCommand=touch ran").output())
        .contains("is not the name of a host");
    assertThat(cudabeans("run", "--host", "box", "--emu").output()).contains("exclude each other");

    cudabeans("hosts", "box", "--set-up", "module load cuda");
    assertThat(cudabeans("run", "--host", "box").output())
        .contains("The set-up line \"module load cuda\" failed on box");

    Path bare = Files.createDirectories(sandbox.folder().resolve("bare"));
    sandbox.run(bare, "sh", "-c", "ln -s /usr/bin/* . && rm -f nvcc");
    cudabeans("hosts", "box", "--set-up", "export PATH=" + bare + " CUDABEANS_SYSROOT=" + bare);
    assertThat(cudabeans("run", "--host", "box").output())
        .contains("No nvcc was found on box", "--set-up");

    // A limit on the size of files stands for a full disk, which only root could make.
    script(
        sandbox.folder().resolve("small/rsync"),
        "trap '' XFSZ; ulimit -f 16; exec /usr/bin/rsync \"$@\"");
    cudabeans("hosts", "box", "--set-up", "PATH=" + sandbox.folder().resolve("small") + ":$PATH");
    write("large", "x".repeat(1 << 20));
    assertThat(cudabeans("run", "--host", "box").output())
        .contains("Cannot store the project on box: the disk there is full");
    assertThat(Folders.list(LoopbackHost.copyOf(project), "*large*")).isEmpty();
    cudabeans("hosts", "box", "--set-up", "");
    assertThat(cudabeans("run", "--host", "box").output()).endsWith("1048576\n");
  }

  @UiTest
  void theHostsToolsAndGpusAreUsed() throws Exception {
    project = sandbox.newProject("demo", "int main() {}\n");
    Path driver = installStandInDriver(sandbox);
    String log =
        "========= Leaked 8 bytes at 0x1000\n=========     Host Frame: main in $PWD/main.cu:1 [0x1]";
    script(
        driver.resolve("compute-sanitizer"),
        "for word; do case $word in --log-file=*memcheck) echo \""
            + log
            + "\" >\"${word#*=}\" ;; esac; done");
    assertThat(cudabeans("devices", "--host", "box").output())
        .contains("the host has no NVIDIA driver");

    cudabeans(
        "hosts",
        "box",
        "--set-up",
        "export LD_LIBRARY_PATH=" + driver + " PATH=" + driver + ":$PATH");
    assertThat(cudabeans("devices", "--host", "box").output())
        .contains("Device 0: Stand-in Ampere")
        .containsPattern("Compute capability: +8.6")
        .doesNotContain("emu=1");
    assertThat(cudabeans("toolkits", "--host", "box").output())
        .containsPattern("CUDA 1\\d.\\d+ \\(default\\)")
        .contains("g++");
    assertThat(cudabeans("build", "--host", "box").status()).isZero();
    assertThat(LoopbackHost.copyOf(project.resolve("obj/release/compile-settings")))
        .content()
        .contains("code=sm_86");

    String checked = cudabeans("run", "--host", "box", "--check").output();
    assumeTrue(
        !checked.contains("could not check"),
        "The toolkit has a compute-sanitizer of its own, which needs a GPU.");
    assertThat(checked).contains("\n" + project + "/main.cu:1: error: leak:");
  }

  /** Gives its folder. */
  static Path installStandInDriver(Sandbox sandbox) throws Exception {
    Path folder = Files.createDirectories(sandbox.folder().resolve("driver"));
    Path source = Path.of("../cuda-toolchain/src/test/native/libcuda.c").toAbsolutePath();
    assertThat(
            sandbox
                .run(folder, "gcc", "-shared", "-fPIC", "-o", "libcuda.so.1", source.toString())
                .status())
        .isZero();
    return folder;
  }

  private Process startUntil(String text) throws IOException {
    Process run =
        sandbox
            .processBuilder(
                List.of(Sandbox.LAUNCHER.toString(), "run", project.toString(), "--host", "box"))
            .start();
    assertThat(run.inputReader(UTF_8).lines().anyMatch(line -> line.contains(text)))
        .as(text)
        .isTrue();
    return run;
  }

  /** A project with nothing to compile, whose program is a script. */
  private void program(String commands) throws IOException {
    write("Makefile", "all:\n\t@:\n");
    write("nbproject/cuda.properties", "buildResult=program\n");
    script(project.resolve("program"), commands);
  }

  private void script(Path file, String commands) throws IOException {
    AtomicFiles.writeScript(file, "#!/bin/sh\n" + commands + "\n");
  }

  private void write(String name, String text) throws IOException {
    AtomicFiles.write(project.resolve(name).normalize(), text);
  }

  private Sandbox.Result cudabeans(String... arguments) throws Exception {
    return sandbox.run(
        project,
        Stream.concat(Stream.of(Sandbox.LAUNCHER.toString()), Stream.of(arguments))
            .toArray(String[]::new));
  }
}
