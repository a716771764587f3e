package org.cudabeans.application;

import static org.cudabeans.application.F6Benchmark.median;
import static org.cudabeans.application.F6Benchmark.print;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;

/**
 * Times the start, from the launch until the main window opens and until it has the focus, in turn
 * for CudaBeans and for the same NetBeans with and without our modules. Then reads the idle IDE's
 * resident memory.
 */
class StartBenchmark {
  private static final int ROUNDS = Integer.getInteger("rounds", 21);
  private static final Duration IDLE = Duration.ofSeconds(20);

  private record Subject(String name, Path launcher, List<Double> window, List<Double> seconds) {
    Subject(String name, Path launcher) {
      this(name, launcher, new ArrayList<>(), new ArrayList<>());
    }
  }

  @UiTest
  void measureStart(Ide ide, Sandbox sandbox) throws Exception {
    Subject plain = new Subject("NetBeans", PlainNetBeans.assemble(sandbox, "plain").launcher());
    Subject plugin = new Subject("NetBeans with our modules", withOurModules(sandbox));
    Subject branded = new Subject("CudaBeans", Sandbox.LAUNCHER);
    List<Subject> subjects = new ArrayList<>(List.of(branded, plugin, plain));

    for (Subject subject : subjects) {
      print("%s, very first start: %.2f s", subject.name(), start(ide, subject));
      // NetBeans writes its start-up caches when it exits.
      ide.quit();
    }
    for (int round = 0; round < ROUNDS; round++) {
      // So that none always follows the same other.
      Collections.reverse(subjects);
      for (Subject subject : subjects) {
        subject.seconds().add(start(ide, subject));
        subject.window().add(ide.secondsUntilWindow());
        ide.quit();
      }
    }
    for (Subject subject : subjects) {
      double window = median(subject.window());
      double focus = median(subject.seconds());
      print(
          "%s, median of %d: window %.2f s (%+.1f%%), focus %.2f s (%+.1f%%)",
          subject.name(),
          ROUNDS,
          window,
          100 * (window / median(plain.window()) - 1),
          focus,
          100 * (focus / median(plain.seconds()) - 1));
    }

    start(ide, branded);
    print("CudaBeans, idle on its start page: %d MB resident", idleMegabytes(ide));
    ide.quit();
    ide.startOn(sandbox.newProject("idle"), "vector_add.cu");
    print("CudaBeans, idle with a project and a file: %d MB resident", idleMegabytes(ide));
  }

  private static Path withOurModules(Sandbox sandbox) throws Exception {
    PlainNetBeans netbeans = PlainNetBeans.assemble(sandbox, "plugin");
    netbeans.copyIn(sandbox, "cudabeans");

    return netbeans.launcher();
  }

  /** CudaBeans has the sandbox's own folders, and the others each have theirs. */
  private static double start(Ide ide, Subject subject) throws Exception {
    if (subject.launcher().equals(Sandbox.LAUNCHER)) {
      ide.start();
    } else {
      String user = subject.launcher().resolveSibling("user").toString();
      ide.startWith(subject.launcher(), "--userdir", user, "--cachedir", user + "/var/cache");
    }
    return ide.secondsSinceLaunch();
  }

  private static long idleMegabytes(Ide ide) throws Exception {
    Thread.sleep(IDLE.toMillis());
    String resident =
        Files.readAllLines(Path.of("/proc/" + ide.java().pid() + "/status")).stream()
            .filter(line -> line.startsWith("VmRSS:"))
            .findFirst()
            .orElseThrow();
    return Long.parseLong(resident.replaceAll("\\D", "")) / 1024;
  }
}
