package org.cudabeans.toolchain.debug;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.toolchain.debug.Debuggee.line;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import org.cudabeans.toolchain.Sandbox;
import org.cudabeans.toolchain.project.Target;

/** One walk through a kernel, which must go the same way on the emulator and on a GPU. */
final class Scenario {
  private static final Optional<Focus> CHOSEN = Optional.of(new Focus("(2,0,0)", "(5,0,0)"));

  private Scenario() {}

  static void play(Debuggee program) throws Exception {
    DebugSession session = program.session;
    program.start(program.at("store", "blockIdx.x == 2 && threadIdx.x == 5"));
    Halt first = program.awaitHaltAt(line("store"));
    assertThat(first.focus()).isEqualTo(CHOSEN);
    assertThat(first.stack()).extracting(Halt.Frame::function).containsExactly("reverse");
    List<Variable> locals = session.locals();
    assertThat(locals)
        .extracting(Variable::name)
        .contains("out", "i", "pair", "tile", "threadIdx", "gridDim");
    assertThat(locals).extracting(Variable::type).contains("float *", "Pair", "float [32]");
    assertThat(program.value("i")).isEqualTo("69");
    assertThat(session.partsOf(session.evaluate("pair")))
        .extracting(part -> part.name() + "=" + part.value())
        .containsExactly("index=69", "half=34.5");

    program.step(DebugSession.Step.OVER, line("store") + 1);
    assertThat(program.step(DebugSession.Step.OVER, line("call")).focus()).isEqualTo(CHOSEN);
    assertThat(session.partsOf(session.evaluate("tile")))
        .hasSize(32)
        .last()
        .extracting(Variable::value)
        .isEqualTo("95");
    assertThat(session.acrossWarp(List.of("i", "pair.half")))
        .hasSize(32)
        .containsEntry(31, List.of("95", "47.5"));

    Halt inside = program.step(DebugSession.Step.INTO, line("blend"));
    assertThat(inside.focus()).isEqualTo(CHOSEN);
    assertThat(inside.stack()).extracting(Halt.Frame::function).containsExactly("blend", "reverse");
    assertThat(program.value("value")).isEqualTo("90");
    assertThat(program.value("pair.index")).isEqualTo("69");

    session.focusOn(Focus.typed("2", "7"));
    assertThat(program.awaitHalt().focus()).contains(new Focus("(2,0,0)", "(7,0,0)"));
    assertThat(program.value("pair.index")).isEqualTo("71");

    session.setBreakpoints(List.of());
    session.resume();
    assertThat(program.awaitEnd()).isZero();
    assertThat(program.unbound).isEmpty();
  }

  /** Plays it on a GPU, and writes the transcript that {@link DebugSessionTest} replays. */
  public static void main(String[] arguments) throws Exception {
    Sandbox sandbox = new Sandbox(Files.createTempDirectory("scenario"));
    for (String inherited : List.of("LD_LIBRARY_PATH", "CUDA_VISIBLE_DEVICES")) {
      Optional.ofNullable(System.getenv(inherited))
          .ifPresent(value -> sandbox.with(inherited, value));
    }
    Files.createDirectories(Transcript.SOURCE.getParent());
    Files.copy(Debuggee.SOURCE, Transcript.SOURCE, StandardCopyOption.REPLACE_EXISTING);
    DebugLaunch launch = Debuggee.build(sandbox, Transcript.SOURCE, Target.GPU, false);
    Process gdb =
        sandbox.machine().processBuilder(launch.forSession()).redirectErrorStream(true).start();
    Transcript transcript = new Transcript();
    try (Debuggee program =
        new Debuggee(
            transcript.hearing(gdb.getInputStream()),
            transcript.telling(gdb.getOutputStream()),
            false,
            Transcript.SOURCE)) {
      program.debugger = gdb;
      play(program);
    } finally {
      Files.write(Path.of(arguments[0]), transcript.lines, StandardCharsets.ISO_8859_1);
    }
  }
}
