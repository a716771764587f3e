package org.cudabeans.emulator.isa;

import java.util.List;

/**
 * One operand of a row of the table, or a group of them.
 *
 * @param type a type, or the name of a slot that holds one, perhaps after {@code u} (unsigned) or
 *     {@code w} (twice as wide)
 */
public record Parameter(
    Shape shape, String name, String type, boolean written, List<Parameter> parts) {
  /** How the operand is written. */
  public enum Shape {
    SCALAR,
    /** As many values as the {@code vector} modifier says; the meaning applies to each. */
    ELEMENTS,
    ADDRESS,
    /** Its parts between braces. */
    PACK,
    /** Its first part, with or without a bar and its second. */
    PAIR,
    LABEL,
    /** The name of a list of labels. */
    LABELS
  }
}
