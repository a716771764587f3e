package org.cudabeans.application.harness;

import java.util.ArrayList;
import java.util.List;
import javax.swing.text.Document;

/**
 * Reads the marks in an editor's margin, by reflection since NetBeans' modules load its classes.
 */
final class Marks {
  private Marks() {}

  /** The foremost mark of each line, as "LINE: tool tip". */
  static List<String> of(Document document) {
    List<String> marks = new ArrayList<>();
    try {
      Object margin = document.getClass().getMethod("getAnnotations").invoke(document);
      int line = (int) ask(margin, "getNextLineWithAnnotation", 0);
      while (line >= 0) {
        Object mark = ask(margin, "getActiveAnnotation", line);
        if (mark != null) {
          Class<?> api = mark.getClass().getSuperclass();
          marks.add((line + 1) + ": " + api.getMethod("getShortDescription").invoke(mark));
        }
        line = (int) ask(margin, "getNextLineWithAnnotation", line + 1);
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
    return marks;
  }

  private static Object ask(Object margin, String method, int line)
      throws ReflectiveOperationException {
    return margin.getClass().getMethod(method, int.class).invoke(margin, line);
  }
}
