package org.cudabeans.emulator.compiler.debug;

import java.util.LinkedHashMap;
import java.util.Map;
import org.cudabeans.emulator.compiler.CValues;

/** Text for the assembler, by section. */
final class Assembly {
  private final Map<String, StringBuilder> sections = new LinkedHashMap<>();
  private int labels;

  StringBuilder section(String name) {
    return sections.computeIfAbsent(name, any -> new StringBuilder());
  }

  String freshLabel() {
    return ".Ldebug" + labels++;
  }

  static String string(String text) {
    return ".asciz " + CValues.quote(text) + "\n";
  }

  /** The content after its length in so many bytes. */
  String counted(int size, CharSequence content) {
    String start = freshLabel();
    String end = freshLabel();
    return "." + size + "byte " + end + " - " + start + "\n" + start + ":\n" + content + end
        + ":\n";
  }

  /** As a statement of C. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    sections.forEach(
        (name, content) ->
            text.append(".pushsection " + name + "\n").append(content).append(".popsection\n"));
    return "__asm__(" + CValues.quote(text.toString()) + ");\n";
  }
}
