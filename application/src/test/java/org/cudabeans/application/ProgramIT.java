package org.cudabeans.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.application.harness.Widget.State.EDITABLE;
import static org.cudabeans.application.harness.Widget.button;
import static org.cudabeans.application.harness.Widget.editor;
import static org.cudabeans.application.harness.Widget.ofType;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;
import org.cudabeans.application.harness.Widget.Query;
import org.cudabeans.toolchain.store.Folders;
import org.junit.jupiter.api.Tag;

/** A running program: its terminal, its end, and Stop. */
class ProgramIT {
  private static final String ASKS =
      """
      #include <csignal>
      #include <cstdio>
      int main() {
        char name[80];
        printf("Your name: ");
        if (!fgets(name, sizeof name, stdin)) {
          return 1;
        }
        printf("Hello, %sPress ENTER to exit", name);
        if (name[0] == 'E') {
          while (getchar() != EOF) {
          }
          raise(SIGSEGV);
        }
        getchar();
        return 3;
      }
      """;

  private static final String NEVER_ENDS =
      """
      #include <csignal>
      #include <cstdio>
      #include <unistd.h>
      int main() {
        signal(SIGTERM, SIG_IGN);
        signal(SIGHUP, SIG_IGN);
        if (fork() == 0) {
          int program = getppid();
          // As a daemon does: a session of its own, and no parent.
          setsid();
          if (int daemon = fork()) {
            printf("pid %d pid %d waiting\\n", program, daemon);
            return 0;
          }
        }
        for (;;) {
          pause();
        }
      }
      """;

  static final String FLOODS =
      """
      #include <cstdio>
      int main() {
        char kind[80];
        setvbuf(stdout, nullptr, _IOFBF, BUFSIZ);
        printf("Lines or one? ");
        fflush(stdout);
        fgets(kind, sizeof kind, stdin);
        const char *end = kind[0] == 'L' ? "\\n" : " ";
        for (long written = 0, i = 0; written < 100000000; i++) {
          written += i % 50 ? printf("value\\t%ld\\tof the result%s", i, end)
                            : printf("main.cu:3: warning: %ld%s", i, end);
        }
        printf("\\n10%%\\r");
        fflush(stdout);
        printf("100%% done\\n");
      }
      """;

  @Tag("slow")
  @UiTest
  void hundredMegabytesFitASmallHeap(Ide ide, Sandbox sandbox) throws Exception {
    ide.startOn(sandbox.newProject("floods", FLOODS), "main.cu", "-J-Xmx320m");

    for (String kind : List.of("Lines", "One")) {
      Query output = ide.startJob("F6");
      ide.focus(output.containing("Lines or one? ").and(EDITABLE));
      ide.type(kind);
      ide.press("ENTER");
      assertThat(ide.awaitEnd(output)).containsPattern("\n100% done\nRun finished in .*\n$");
      Path newest =
          Collections.max(
              Folders.list(
                  Path.of(sandbox.environment().get("XDG_CACHE_HOME"), "cudabeans/output"), "*"),
              Comparator.comparing(file -> file.toFile().lastModified()));
      assertThat(Files.size(newest))
          .as("what the window left out is kept")
          .isGreaterThan(95_000_000);
    }
  }

  @UiTest
  void promptShowsBeforeInputIsRead(Ide ide, Sandbox sandbox) throws Exception {
    ide.startOn(sandbox.newProject("asks", ASKS), "main.cu");

    Query output = ide.startJob("F6");
    ide.focus(output.containing("Your name: ").and(EDITABLE));
    ide.type("Jürgen");
    ide.press("ENTER");
    ide.find(output.containing("Press ENTER to exit"));
    ide.press("ENTER");
    assertThat(ide.awaitEnd(output))
        .containsPattern(
            "\nYour name: Jürgen\nHello, Jürgen\nPress ENTER to exit\n"
                + "Run failed after [\\d.]+ s: exit status 3\n$");

    output = ide.startJob("F6");
    ide.focus(output.containing("Your name: ").and(EDITABLE));
    ide.type("Eve");
    ide.press("ENTER");
    ide.find(output.containing("Press ENTER to exit"));
    ide.press("control D");
    assertThat(ide.awaitEnd(output))
        .contains("Hello, Eve\n")
        .endsWith(" s: SIGSEGV (segmentation fault)\n");
  }

  @UiTest
  void stopEndsTheWholeProcessTree(Ide ide, Sandbox sandbox) throws Exception {
    Path project = sandbox.newProject("endless", NEVER_ENDS);
    ide.startOn(project, "main.cu");

    Query output = ide.startJob("F6");
    List<Long> stopped = processes(ide, output);
    ide.click(button("Stop"));
    assertThat(ide.awaitEnd(output)).containsPattern("Run stopped after [\\d.]+ s\n$");
    awaitDeath(ide, stopped);

    String makefile = Files.readString(project.resolve("Makefile"));
    Files.writeString(
        project.resolve("Makefile"), "all:\n\t@sleep 600 & echo pid $$$$ pid $$! waiting; wait\n");
    output = ide.startJob("F6");
    List<Long> building = processes(ide, output);

    Files.writeString(project.resolve("Makefile"), makefile);
    ide.focus(editor());
    output = ide.startJob("F6");
    ide.click(button("Stop and Start Again"));
    List<Long> restarted = processes(ide, output);
    awaitDeath(ide, building);

    ide.find(ofType("JProgressBar"));
    ide.quit();
    awaitDeath(ide, restarted);
  }

  private static List<Long> processes(Ide ide, Query output) throws Exception {
    List<Long> pids =
        Pattern.compile("pid (\\d+)")
            .matcher(ide.find(output.containing(" waiting")).text())
            .results()
            .map(match -> Long.valueOf(match.group(1)))
            .toList();
    assertThat(pids).hasSize(2).allMatch(ProgramIT::isRunning);
    return pids;
  }

  private static void awaitDeath(Ide ide, List<Long> pids) throws Exception {
    ide.until("the end of " + pids, () -> pids.stream().noneMatch(ProgramIT::isRunning));
  }

  /** A dead process that nobody has reaped, as in a container, has no command. */
  private static boolean isRunning(long pid) {
    return ProcessHandle.of(pid).flatMap(process -> process.info().command()).isPresent();
  }
}
