package org.cudabeans.emulator.isa;

import java.util.List;
import java.util.Set;

/**
 * Modifiers that do not go together, though a row has a slot for each.
 *
 * @param present groups, of each of which an excluded instruction has a member
 * @param absent modifiers of which it has none
 */
record Exclusion(List<Set<String>> present, Set<String> absent) {
  boolean covers(List<String> modifiers) {
    String written = "." + String.join(".", modifiers) + ".";
    for (Set<String> group : present) {
      if (!holdsAny(written, group)) {
        return false;
      }
    }
    return !holdsAny(written, absent);
  }

  private static boolean holdsAny(String written, Set<String> group) {
    for (String member : group) {
      if (written.contains("." + member + ".")) {
        return true;
      }
    }
    return false;
  }
}
