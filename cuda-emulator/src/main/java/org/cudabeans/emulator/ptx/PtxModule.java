package org.cudabeans.emulator.ptx;

import java.util.Map;

/**
 * One translation unit's PTX. The maps keep the order of the text.
 *
 * @param exports the names that other units can use
 * @param files the source files that positions refer to
 * @param text all of it, with the debug sections that the parser skips
 */
public record PtxModule(
    Map<String, Variable> variables,
    Map<String, Function> functions,
    Map<String, Export> exports,
    Map<Integer, String> files,
    String text) {
  /** Parses PTX, or throws a {@link PtxException} that gives the line. */
  public static PtxModule parse(String text) {
    return new ModuleParser(new Lexer(text)).module(text);
  }
}
