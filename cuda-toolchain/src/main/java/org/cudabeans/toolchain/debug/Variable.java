package org.cudabeans.toolchain.debug;

/**
 * A variable, part of one, or expression, with its value when it was read.
 *
 * @param handle gdb's name for it, which lasts until the program goes on; empty if it could not be
 *     read, and the value then says why
 */
public record Variable(String name, String type, String value, boolean hasParts, String handle) {}
