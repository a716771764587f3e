package org.cudabeans.emulator.isa;

import java.util.List;
import java.util.Map;
import org.cudabeans.emulator.ptx.Type;

/**
 * A place for one modifier in a row of the table.
 *
 * @param choices each allowed modifier, with the text that it puts into the row's meaning; under
 *     {@link #ABSENT} is the text for an optional one that is left out
 */
record Slot(String name, Map<String, String> choices, boolean holdsType) {
  static final String ABSENT = "-";

  /**
   * Removes this slot's modifier from the list and returns it, or returns {@link #ABSENT}. PTX
   * allows modifiers in any order, except that types keep theirs.
   */
  String takeFrom(List<String> modifiers) {
    for (int i = 0; i < modifiers.size(); i++) {
      if (choices.containsKey(modifiers.get(i))) {
        return modifiers.remove(i);
      }
      if (holdsType && Type.named(modifiers.get(i)) != null) {
        break;
      }
    }
    return ABSENT;
  }
}
