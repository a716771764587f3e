package org.cudabeans.toolchain.debug;

import java.util.List;
import java.util.Map;

/**
 * A text, tuple or list of gdb's machine interface. What is absent reads as empty.
 *
 * @param items a list's values, or a tuple's in order
 */
record MiValue(String text, Map<String, MiValue> fields, List<MiValue> items) {
  static final MiValue NOTHING = new MiValue("", Map.of(), List.of());

  MiValue get(String name) {
    return fields.getOrDefault(name, NOTHING);
  }

  String text(String name) {
    return get(name).text;
  }

  boolean has(String name) {
    return fields.containsKey(name);
  }

  int number(String name) {
    return text(name).matches("\\d{1,9}") ? Integer.parseInt(text(name)) : 0;
  }
}
