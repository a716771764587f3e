package org.cudabeans.emulator.isa;

import java.util.List;

/**
 * One operand of a row of the table, or a group of them.
 *
 * @param type a type, or the name of a slot that holds one, perhaps after {@code u} (unsigned) or
 *     {@code w} (twice as wide)
 * @param length of an array: a number, {@code $} and the name of a slot, or empty for any
 */
public record Parameter(
    Shape shape, String name, String type, String length, boolean written, List<Parameter> parts) {
  Parameter(Shape shape, List<Parameter> parts) {
    this(shape, "", "", "", false, parts);
  }

  /** How the operand is written. */
  public enum Shape {
    SCALAR,
    /** As many values as the {@code vector} modifier says; the meaning applies to each. */
    ELEMENTS,
    /** Values between braces, which the meaning gets all at once. */
    ARRAY,
    ADDRESS,
    /** An address that the meaning gets as a number, and must check itself. */
    PLACE,
    /** Its parts between brackets. */
    BRACKETS,
    /** Its parts between braces. */
    PACK,
    /** Its first part, with or without a bar and its second. */
    PAIR,
    LABEL,
    /** The name of a list of labels. */
    LABELS
  }
}
