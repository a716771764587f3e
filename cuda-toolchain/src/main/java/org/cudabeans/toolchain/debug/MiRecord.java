package org.cudabeans.toolchain.debug;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One line of gdb's machine interface. Each character of a line stands for one byte.
 *
 * @param token that of the command that it answers, or empty
 * @param kind ^ for an answer, * for a change of state, = for news, and ~ @ or &amp; for text
 * @param name such as "done" or "stopped"
 */
record MiRecord(String token, char kind, String name, MiValue value) {
  private static final Pattern START = Pattern.compile("(\\d*)(?:([*=^+])([\\w-]+)|([~@&])(?=\"))");
  private static final int MAX_DEPTH = 100;

  /** Empty for the prompt, and for whatever else is no record. */
  static Optional<MiRecord> parse(String line) {
    Matcher start = START.matcher(line);
    if (!start.lookingAt()) {
      return Optional.empty();
    }
    Parser parser = new Parser(line, start.end());
    return Optional.of(
        start.group(2) == null
            ? new MiRecord(start.group(1), start.group(4).charAt(0), "", parser.value(0))
            : new MiRecord(
                start.group(1), start.group(2).charAt(0), start.group(3), parser.members(0)));
  }

  /** A text as one argument of a command. */
  static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (byte each : text.getBytes(UTF_8)) {
      quoted.append(
          each < ' ' || each == '"' || each == '\\'
              ? "\\%03o".formatted(each & 0xff)
              : String.valueOf((char) each));
    }
    return quoted + "\"";
  }

  /** It makes what it can of a damaged line. */
  private static final class Parser {
    private final String line;
    private int at;

    Parser(String line, int at) {
      this.line = line;
      this.at = at;
    }

    MiValue members(int depth) {
      Map<String, MiValue> fields = new HashMap<>();
      List<MiValue> items = new ArrayList<>();
      while (at < line.length() && !takes('}') && !takes(']')) {
        if (takes(',')) {
          continue;
        }
        int start = at;
        while (at < line.length() && "=\"{[,}]".indexOf(line.charAt(at)) < 0) {
          at++;
        }
        String name = line.substring(start, at);
        takes('=');
        MiValue value = value(depth);
        fields.putIfAbsent(name, value);
        items.add(value);
      }
      return new MiValue("", fields, items);
    }

    MiValue value(int depth) {
      if (takes('{') || takes('[')) {
        return depth < MAX_DEPTH ? members(depth + 1) : MiValue.NOTHING;
      }
      return takes('"') ? new MiValue(string(), Map.of(), List.of()) : MiValue.NOTHING;
    }

    private String string() {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      while (at < line.length() && !takes('"')) {
        bytes.write(takes('\\') ? escaped() : line.charAt(at++));
      }
      return bytes.toString(UTF_8);
    }

    private int escaped() {
      int start = at;
      while (at < Math.min(start + 3, line.length())
          && line.charAt(at) >= '0'
          && line.charAt(at) <= '7') {
        at++;
      }
      if (at > start || at == line.length()) {
        return Integer.parseInt("0" + line.substring(start, at), 8);
      }
      int known = "ntrbfae".indexOf(line.charAt(at++));
      return known < 0 ? line.charAt(at - 1) : "\n\t\r\b\f\007\033".charAt(known);
    }

    private boolean takes(char wanted) {
      boolean found = at < line.length() && line.charAt(at) == wanted;
      at += found ? 1 : 0;
      return found;
    }
  }
}
