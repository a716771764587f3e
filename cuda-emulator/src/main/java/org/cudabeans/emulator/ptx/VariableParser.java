package org.cudabeans.emulator.ptx;

import java.util.ArrayList;
import java.util.List;
import org.cudabeans.emulator.ptx.Lexer.Kind;
import org.jspecify.annotations.Nullable;

/** Declarations of registers, parameters and variables, with their initial values. */
final class VariableParser {
  private static final long MAX_BYTES = 1L << 40;
  private static final int MAX_INITIALIZED_BYTES = 256 << 20;
  private static final int MAX_ALIGNMENT = 1 << 20;

  /** What the names of one declaration have in common. */
  private record Prefix(
      Space space, Type type, int lanes, int alignment, boolean external, boolean managed) {}

  private final Lexer lexer;
  private final ConstantParser constants;

  VariableParser(Lexer lexer, ConstantParser constants) {
    this.lexer = lexer;
    this.constants = constants;
  }

  boolean atDeclaration() {
    return lexer.kind() == Kind.DIRECTIVE && Space.named(lexer.text()) != null;
  }

  List<Variable> declaration(boolean external) {
    Prefix prefix = prefix(external);
    List<Variable> variables = new ArrayList<>();
    do {
      variables.add(variable(prefix));
    } while (lexer.accept(","));
    lexer.expect(";");
    return variables;
  }

  /** Reads a list in parentheses, if there is one. */
  List<Variable> parameters() {
    List<Variable> parameters = new ArrayList<>();
    if (lexer.accept("(") && !lexer.accept(")")) {
      do {
        parameters.add(variable(prefix(false)));
      } while (lexer.accept(","));
      lexer.expect(")");
    }
    return parameters;
  }

  private Prefix prefix(boolean external) {
    Space space = lexer.kind() == Kind.DIRECTIVE ? Space.named(lexer.text()) : null;
    if (space == null) {
      throw lexer.unexpected("a state space");
    }
    lexer.advance();
    Type type = null;
    int lanes = 1;
    int alignment = 0;
    boolean managed = false;
    while (lexer.kind() == Kind.DIRECTIVE) {
      String word = lexer.take(Kind.DIRECTIVE, "a type");
      switch (word) {
        case "align" -> alignment = alignment();
        case "v2", "v4", "v8" -> lanes = word.charAt(1) - '0';
        case "ptr" -> skipPointee();
        case "attribute" -> {
          lexer.expect("(");
          managed |= lexer.accept(Kind.DIRECTIVE, "managed");
          lexer.expect(")");
        }
        default -> type = type(word);
      }
    }
    if (type == null) {
      throw lexer.unexpected("a type");
    }
    return new Prefix(
        space, type, lanes, alignment == 0 ? type.bytes() * lanes : alignment, external, managed);
  }

  private Type type(String word) {
    Type type = Type.named(word);
    if (type == null) {
      throw lexer.error("'." + word + "' is not a type");
    }
    return type;
  }

  /** What follows {@code .ptr} describes the memory pointed to, not the parameter. */
  private void skipPointee() {
    if (atDeclaration()) {
      lexer.advance();
    }
    if (lexer.accept(Kind.DIRECTIVE, "align")) {
      alignment();
    }
  }

  private int alignment() {
    int alignment = (int) constants.count(MAX_ALIGNMENT);
    if (Integer.bitCount(alignment) != 1) {
      throw lexer.error("an alignment of " + alignment + " is not a power of two");
    }
    return alignment;
  }

  private Variable variable(Prefix prefix) {
    int line = lexer.line();
    String name = lexer.name();
    int range = 0;
    if (lexer.accept("<")) {
      range = (int) constants.count(Integer.MAX_VALUE);
      lexer.expect(">");
    }
    List<Long> sizes = sizes(prefix);
    long bytes = sizes.get(0);
    Initializer initializer = null;
    if (lexer.accept("=")) {
      initializer = new Initializer();
      values(initializer, prefix.type, sizes, 0);
      bytes = Math.max(bytes, initializer.size());
    }
    return new Variable(
        prefix.space,
        prefix.type,
        name,
        bytes,
        prefix.alignment,
        range,
        prefix.external,
        prefix.managed,
        initializer,
        line);
  }

  /** Returns the size in bytes of the whole, of each level of its parts, and of one element. */
  private List<Long> sizes(Prefix prefix) {
    List<Long> extents = new ArrayList<>();
    while (lexer.accept("[")) {
      lexer.descend();
      extents.add(lexer.at("]") ? 0 : constants.integer());
      lexer.expect("]");
    }
    List<Long> sizes = new ArrayList<>(List.of((long) prefix.type.bytes()));
    if (prefix.lanes > 1) {
      sizes.add(0, sizes.get(0) * prefix.lanes);
    }
    for (int i = extents.size() - 1; i >= 0; i--) {
      lexer.ascend();
      long extent = extents.get(i);
      if (extent < 0 || extent > MAX_BYTES / Math.max(1, sizes.get(0))) {
        throw lexer.error("an array is larger than the limit of 1 TiB");
      }
      sizes.add(0, sizes.get(0) * extent);
    }
    return sizes;
  }

  private void values(Initializer initializer, Type type, List<Long> sizes, int level) {
    if (level == sizes.size() - 1) {
      element(initializer, type);
      return;
    }
    int start = initializer.size();
    lexer.expect("{");
    if (!lexer.at("}")) {
      do {
        values(initializer, type, sizes, level + 1);
      } while (lexer.accept(","));
    }
    lexer.expect("}");
    long missing = sizes.get(level) - (initializer.size() - start);
    if (missing < 0 && sizes.get(level) != 0) {
      throw lexer.error("there are more initial values than elements");
    }
    if (level > 0 && initializer.size() + missing > MAX_INITIALIZED_BYTES) {
      throw lexer.error("initial values are larger than the limit of 256 MiB");
    }
    if (level > 0) {
      initializer.addNumber(0, (int) missing);
    }
  }

  private void element(Initializer initializer, Type type) {
    Operand.Name symbol = symbol();
    if (symbol != null) {
      initializer.addAddress(symbol, type.bytes(), 0);
      return;
    }
    long bits = constants.expression().bitsAs(type);
    if (!lexer.accept("(")) {
      initializer.addNumber(bits, type.bytes());
      return;
    }
    // 0xFF00(x) picks one byte of x, for pointers in packed structures.
    int shift = Long.numberOfTrailingZeros(bits) % Long.SIZE;
    symbol = symbol();
    if (symbol == null) {
      initializer.addNumber((constants.integer() & bits) >>> shift, type.bytes());
    } else {
      initializer.addAddress(symbol, type.bytes(), shift);
    }
    lexer.expect(")");
  }

  /** Global and constant addresses are generic already, so {@code generic(x)} is {@code x}. */
  private Operand.@Nullable Name symbol() {
    if (lexer.kind() != Kind.NAME) {
      return null;
    }
    String name = lexer.name();
    if (name.equals("generic") && lexer.accept("(")) {
      name = lexer.name();
      lexer.expect(")");
    }
    return new Operand.Name(name, lexer.at("+") || lexer.at("-") ? constants.integer() : 0);
  }
}
