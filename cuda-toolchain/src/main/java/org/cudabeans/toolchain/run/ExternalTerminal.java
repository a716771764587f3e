package org.cudabeans.toolchain.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.host.Resources;
import org.cudabeans.toolchain.plan.Plan;

/** Runs a program in a terminal window that waits for a key at the end. */
public final class ExternalTerminal {
  /** Each terminal with the options that make it run a command and stay in the foreground. */
  private static final List<List<String>> TERMINALS =
      List.of(
          List.of("gnome-terminal", "--wait", "--"),
          List.of("konsole", "--nofork", "-e"),
          List.of("xfce4-terminal", "--disable-server", "-x"),
          List.of("mate-terminal", "--disable-factory", "-x"),
          List.of("x-terminal-emulator", "-e"),
          List.of("xterm", "-e"));

  private ExternalTerminal() {}

  /** The plan ends when the window closes, with the terminal's status and not the program's. */
  public static Plan around(Plan program, Machine machine) throws CudaException {
    for (List<String> terminal : TERMINALS) {
      Optional<Path> found = machine.program(terminal.get(0));
      if (found.isPresent()) {
        List<String> command = new ArrayList<>(terminal);
        command.set(0, found.get().toString());
        command.addAll(
            List.of(
                "sh",
                "-c",
                Resources.text(ExternalTerminal.class, "wait-for-key"),
                "sh",
                program.folder().toString(),
                "env"));
        // Given to the program alone: a toolkit's libraries could break the terminal itself.
        new TreeMap<>(program.environment())
            .forEach((name, value) -> command.add(name + "=" + value));
        // env would take a program with = in its path for one more variable.
        command.addAll(List.of("/bin/sh", "-c", "exec \"$@\"", "sh"));
        command.addAll(program.arguments());
        return new Plan(command, program.folder(), Map.of());
      }
    }
    throw new CudaException(
        "No terminal program was found: install one with \"sudo apt install xterm\", or run in the Output window.");
  }
}
