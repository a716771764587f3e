package org.cudabeans.toolchain.debug;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cudabeans.toolchain.debug.Debuggee.line;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.cudabeans.toolchain.Sandbox;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.site.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sessions with a real gdb under emu=1, and one that cuda-gdb had on a GPU. */
class DebugSessionTest {
  private Sandbox sandbox;

  @BeforeEach
  void makeSandbox(@TempDir Path folder) {
    sandbox = new Sandbox(folder);
  }

  @Test
  void theScenarioOnTheEmulator() throws Exception {
    try (Debuggee program = Debuggee.emulated(sandbox, false)) {
      Scenario.play(program);
    }
  }

  @Test
  void theScenarioAsRecordedOnAGpu() throws Exception {
    Scenario.play(Transcript.replaying(Debuggee.SOURCE.resolveSibling("cuda-gdb.txt")));
  }

  @Test
  void theLastOfAMillionThreads() throws Exception {
    try (Debuggee program = Debuggee.emulated(sandbox, false, "million")) {
      program.start(
          program.at("result", "blockIdx.x * blockDim.x + threadIdx.x == 1048575 && i > 0"));
      assertThat(program.awaitHaltAt(line("result")).focus())
          .contains(new Focus("(32767,0,0)", "(31,0,0)"));
    }
  }

  @Test
  void stepsAndValuesFollowTheFocus() throws Exception {
    try (Debuggee program = Debuggee.emulated(sandbox, false)) {
      DebugSession session = program.session;
      program.start(program.at("launch", ""), program.at("store", "blockIdx.x == 1"));
      assertThat(program.awaitHaltAt(line("launch")).focus()).isEmpty();
      session.resume();
      program.awaitHaltAt(line("store"));
      assertThatThrownBy(() -> session.focusOn(Focus.typed("0", "0")))
          .hasMessageContaining("already run");
      assertThatThrownBy(() -> session.focusOn(Focus.typed("1", "32")))
          .hasMessageContaining("no such thread");

      session.focusOn(Focus.typed("(3,0)", "31"));
      Optional<Focus> last = Optional.of(new Focus("(3,0,0)", "(31,0,0)"));
      assertThat(program.awaitHalt().focus()).isEqualTo(last);
      session.runTo(Debuggee.SOURCE, line("blend"));
      assertThat(program.awaitHaltAt(line("blend")).focus()).isEqualTo(last);
      session.focusOn(Focus.typed("3", "30"));
      program.awaitHalt();
      Halt caller = program.step(DebugSession.Step.OUT, line("call"));
      assertThat(caller.focus().orElseThrow().thread()).isEqualTo("(30,0,0)");

      session.assign(session.evaluate("out[3]"), "7");
      program.awaitHalt();
      assertThat(program.value("out[3]")).isEqualTo("7");
      session.setBreakpoints(List.of(program.at("result", "i == 127")));
      session.resume();
      program.awaitHaltAt(line("result"));
      session.assign(session.evaluate("result"), "0");
      session.resume();
      assertThat(program.awaitEnd()).isEqualTo(1);
    }
  }

  @Test
  void aRunningKernelTakesBreakpointsAndPauses() throws Exception {
    try (Debuggee program = Debuggee.emulated(sandbox, false, "spin")) {
      DebugSession session = program.session;
      program.start(program.at("spin", ""));
      program.awaitHaltAt(line("spin"));
      session.setBreakpoints(List.of());
      session.resume();
      session.setBreakpoints(List.of(program.at("turn", "")));
      program.awaitHaltAt(line("turn"));
      session.setBreakpoints(List.of());
      // A pause may find the thread anywhere: in its code, in the runtime, or set aside.
      for (int round = 0; round < 40; round++) {
        session.resume();
        session.pause();
        Halt paused = program.awaitHalt();
        assertThat(paused.stack()).extracting(Halt.Frame::function).containsExactly("spin");
        assertThat(paused.focus()).isPresent();
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      null   | false | result    | (0,0,0)  | null pointer
      assert | false | assertion | (31,0,0) | failed an assertion
      short  | true  | result    | (31,0,0) | out-of-bounds
      host   | false | host      |          | host code touched device memory
      """)
  void aMistakeStopsAtItsLine(
      String way, boolean checked, String mark, String thread, String reason) throws Exception {
    try (Debuggee program = Debuggee.emulated(sandbox, checked, way)) {
      program.start();
      Halt halt = program.awaitHaltAt(line(mark));
      assertThat(halt.reason()).contains(reason);
      assertThat(halt.focus().map(Focus::thread)).isEqualTo(Optional.ofNullable(thread));
    }
  }

  @Test
  void breakpointsThatCannotStopAreExplained() throws Exception {
    try (Debuggee program = Debuggee.emulated(sandbox, false)) {
      program.start(
          program.at("store", "nobody == 1"),
          new LineBreakpoint(Path.of("/other files/other.cu"), 3, ""));
      assertThat(program.awaitEnd()).isZero();
      assertThat(program.unbound)
          .hasSize(2)
          .anyMatch(why -> why.contains("its condition"))
          .anyMatch(why -> why.startsWith("other.cu:3: the program has no code"));
    }
  }

  @Test
  void aDebuggerThatDiesIsExplainedAndTakesTheProgramWithIt() throws Exception {
    try (Debuggee program = Debuggee.emulated(sandbox, false, "spin")) {
      program.start(program.at("spin", ""));
      program.awaitHalt();
      List<ProcessHandle> debugged = program.debugger.children().toList();
      program.debugger.destroyForcibly();
      assertThatThrownBy(program::awaitEnd).hasMessageContaining("The debugger ended unexpectedly");
      assertThat(debugged)
          .isNotEmpty()
          .allSatisfy(process -> process.onExit().get(1, TimeUnit.MINUTES));
    }
  }

  @Test
  void aMissingDebuggerIsNamed() throws Exception {
    Site bare = sandbox.withOnly("sh").workbench().here();
    Plan program = new Plan(List.of("app"), Debuggee.SOURCE.getParent(), Map.of());
    assertThatThrownBy(() -> DebugLaunch.emulated(program, bare, false))
        .hasMessageContaining("sudo apt install gdb");
  }
}
