package org.cudabeans.emulator.compiler.debug;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Writes the table that leads from the code of some routines to their lines. */
final class LineTable {
  /** With the lengths of the twelve standard opcodes, and no folders. */
  private static final String PARAMETERS =
      ".byte 1, 1, -5, 14, 13, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1, 0\n";

  private static final String SET_ADDRESS = ".byte 0, 9, 2\n.8byte ";
  private static final String END_SEQUENCE = ".byte 0, 1, 1\n";
  private static final String COPY = ".byte 1\n";
  private static final String ADVANCE_LINE = ".byte 3\n.sleb128 ";
  private static final String SET_FILE = ".byte 4\n.uleb128 ";
  private static final String NEGATE_STATEMENT = ".byte 6\n";

  private LineTable() {}

  /** Returns the table's label. The files keep the numbers that the unit's entries know. */
  static String write(Assembly out, Map<Integer, String> files, List<Frame> frames) {
    List<String> names = new ArrayList<>();
    for (int number = 1; number <= Collections.max(files.keySet()); number++) {
      names.add(files.getOrDefault(number, "unknown"));
    }
    StringBuilder header = new StringBuilder(PARAMETERS);
    names.forEach(name -> header.append(Assembly.string(name)).append(".byte 0, 0, 0\n"));
    StringBuilder table =
        new StringBuilder(".2byte 2\n" + out.counted(4, header.append(".byte 0\n")));
    for (Frame frame : frames) {
      int line = 1;
      for (Frame.Row row : frame.rows) {
        table.append(
            SET_ADDRESS
                + row.label()
                + "\n"
                + SET_FILE
                + (names.indexOf(row.location().file()) + 1)
                + "\n");
        table.append(ADVANCE_LINE + (row.location().line() - line) + "\n");
        table.append(row.statement() ? COPY : NEGATE_STATEMENT + COPY + NEGATE_STATEMENT);
        line = row.location().line();
      }
      table.append(frame.rows.isEmpty() ? "" : SET_ADDRESS + frame.end() + "\n" + END_SEQUENCE);
    }
    String label = out.freshLabel();
    out.section(".debug_line").append(label + ":\n" + out.counted(4, table));
    return label;
  }
}
