package org.cudabeans.emulator.ptx;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cudabeans.emulator.ptx.Lexer.Kind;
import org.cudabeans.emulator.ptx.Statement.Position;
import org.jspecify.annotations.Nullable;

/** One function's body. It knows the shape of an instruction, but no instruction by name. */
final class BodyParser {
  private final Lexer lexer;
  private final ConstantParser constants;
  private final VariableParser variables;

  /** The latest position at each file, line and column, which {@code inlined_at} refers to. */
  private final Map<List<Integer>, Position> positions = new HashMap<>();

  private @Nullable Position position;

  BodyParser(Lexer lexer, ConstantParser constants, VariableParser variables) {
    this.lexer = lexer;
    this.constants = constants;
    this.variables = variables;
  }

  Statement.Block block() {
    lexer.descend();
    lexer.expect("{");
    List<Statement> statements = new ArrayList<>();
    while (!lexer.accept("}")) {
      if (lexer.at("{")) {
        statements.add(block());
      } else if (variables.atDeclaration()) {
        statements.addAll(variables.declaration(false));
      } else if (lexer.accept(Kind.DIRECTIVE, "loc")) {
        location();
      } else if (lexer.accept(Kind.DIRECTIVE, "pragma")) {
        lexer.skipPast(";");
      } else if (!lexer.accept(";")) {
        statements.add(labelOrInstruction());
      }
    }
    lexer.ascend();
    return new Statement.Block(statements);
  }

  private void location() {
    List<Integer> place = place();
    Position caller = null;
    while (lexer.accept(",")) {
      if (lexer.accept(Kind.NAME, "inlined_at")) {
        List<Integer> call = place();
        caller = positions.getOrDefault(call, new Position(call.get(0), call.get(1), null));
      } else if (lexer.accept(Kind.NAME, "function_name")) {
        lexer.advance();
        offset();
      } else {
        throw lexer.unexpected("function_name or inlined_at");
      }
    }
    position = new Position(place.get(0), place.get(1), caller);
    positions.put(place, position);
  }

  private List<Integer> place() {
    int file = (int) constants.count(Integer.MAX_VALUE);
    int line = (int) constants.count(Integer.MAX_VALUE);
    return List.of(file, line, (int) constants.count(Integer.MAX_VALUE));
  }

  private Statement labelOrInstruction() {
    int line = lexer.line();
    Operand guard = null;
    if (lexer.accept("@")) {
      boolean negated = lexer.accept("!");
      Operand.Name predicate = new Operand.Name(lexer.name(), 0);
      guard = negated ? new Operand.Not(predicate) : predicate;
    }
    String word = lexer.take(Kind.NAME, "an instruction");
    if (guard == null && lexer.accept(":")) {
      return labelled(word, line);
    }
    List<String> modifiers = new ArrayList<>();
    while (lexer.kind() == Kind.DIRECTIVE) {
      modifiers.add(lexer.take(Kind.DIRECTIVE, "a modifier"));
    }
    return new Statement.Instruction(
        guard, word, modifiers, operands(";", word.equals("call")), line, position);
  }

  private Statement labelled(String name, int line) {
    if (lexer.accept(Kind.DIRECTIVE, "branchtargets")) {
      List<String> labels = new ArrayList<>();
      do {
        labels.add(lexer.name());
      } while (lexer.accept(","));
      lexer.expect(";");
      return new Statement.BranchTargets(name, labels);
    }
    // An indirect call's own arguments say all that these would.
    if (lexer.accept(Kind.DIRECTIVE, "callprototype")
        || lexer.accept(Kind.DIRECTIVE, "calltargets")) {
      lexer.skipPast(";");
    }
    return new Statement.Label(name, line);
  }

  private List<Operand> operands(String closer, boolean call) {
    lexer.descend();
    List<Operand> operands = new ArrayList<>();
    if (!lexer.at(closer)) {
      do {
        Operand operand =
            call && lexer.accept("(") ? new Operand.Arguments(operands(")", false)) : operand();
        operands.add(lexer.accept("|") ? new Operand.Pair(operand, operand()) : operand);
      } while (lexer.accept(","));
    }
    lexer.expect(closer);
    lexer.ascend();
    return operands;
  }

  private Operand operand() {
    if (lexer.accept("[")) {
      return new Operand.Address(operands("]", false));
    }
    if (lexer.accept("{")) {
      return new Operand.Vector(operands("}", false));
    }
    if (lexer.accept("!")) {
      return lexer.kind() == Kind.NAME
          ? new Operand.Not(name())
          : new Operand.Literal(constants.integer() == 0 ? 1 : 0, Type.S64);
    }
    boolean named = lexer.kind() == Kind.NAME || (lexer.at("-") && lexer.beforeName());
    return named ? markedName() : constants.expression();
  }

  private Operand markedName() {
    boolean negated = lexer.accept("-");
    Operand.Name name = name();
    if (!negated && !atSelector()) {
      return name;
    }
    List<String> marks = new ArrayList<>();
    if (negated) {
      marks.add(Operand.Marked.MINUS);
    }
    if (atSelector()) {
      marks.add(lexer.take(Kind.DIRECTIVE, "a selector"));
    }
    return new Operand.Marked(name, marks);
  }

  private Operand.Name name() {
    String name = lexer.name();
    if (lexer.kind() == Kind.DIRECTIVE && !atSelector()) {
      name += "." + lexer.take(Kind.DIRECTIVE, "a component");
    }
    return new Operand.Name(name, offset());
  }

  /** A vector's component is one letter, and a selector of bytes or half-words has digits too. */
  private boolean atSelector() {
    return lexer.kind() == Kind.DIRECTIVE && lexer.text().length() > 1;
  }

  private long offset() {
    return lexer.at("+") || lexer.at("-") ? constants.integer() : 0;
  }
}
