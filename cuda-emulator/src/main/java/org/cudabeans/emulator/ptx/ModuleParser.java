package org.cudabeans.emulator.ptx;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cudabeans.emulator.ptx.Lexer.Kind;
import org.jspecify.annotations.Nullable;

/** The top level of a PTX file. */
final class ModuleParser {
  private final Lexer lexer;
  private final ConstantParser constants;
  private final VariableParser declarations;
  private final Map<String, Variable> variables = new LinkedHashMap<>();
  private final Map<String, Function> functions = new LinkedHashMap<>();
  private final Map<String, Export> exports = new LinkedHashMap<>();
  private final Map<Integer, String> files = new HashMap<>();

  ModuleParser(Lexer lexer) {
    this.lexer = lexer;
    constants = new ConstantParser(lexer);
    declarations = new VariableParser(lexer, constants);
  }

  PtxModule module(String text) {
    if (!lexer.accept(Kind.DIRECTIVE, "version")) {
      throw lexer.unexpected("'.version'");
    }
    lexer.take(Kind.NUMBER, "a version number");
    while (lexer.kind() != Kind.END) {
      boolean external = lexer.accept(Kind.DIRECTIVE, "extern");
      Export export = export();
      if (declarations.atDeclaration()) {
        for (Variable variable : declarations.declaration(external)) {
          if (!external || !variables.containsKey(variable.name())) {
            variables.put(variable.name(), variable);
          }
          offer(variable.name(), export);
        }
      } else if (!lexer.accept(";")) {
        directive(export);
      }
    }
    return new PtxModule(variables, functions, exports, files, text);
  }

  private @Nullable Export export() {
    if (lexer.accept(Kind.DIRECTIVE, "visible")) {
      return Export.VISIBLE;
    }
    if (lexer.accept(Kind.DIRECTIVE, "weak")) {
      return Export.WEAK;
    }
    return lexer.accept(Kind.DIRECTIVE, "common") ? Export.COMMON : null;
  }

  private void offer(String name, @Nullable Export export) {
    if (export != null) {
      exports.put(name, export);
    }
  }

  private void directive(@Nullable Export export) {
    int line = lexer.line();
    String word = lexer.take(Kind.DIRECTIVE, "a directive");
    switch (word) {
      case "entry" -> offer(function(true), export);
      case "func" -> offer(function(false), export);
      case "file" -> file();
      case "alias" -> alias();
      case "pragma" -> lexer.skipPast(";");
      case "section" -> lexer.skipPast("}");
      case "target" -> {
        do {
          lexer.name();
        } while (lexer.accept(","));
      }
      case "address_size" -> {
        if (constants.integer() != Long.SIZE) {
          throw new PtxException(line, "only 64-bit addresses are supported");
        }
      }
      default -> throw new PtxException(line, "'." + word + "' is not a known directive");
    }
  }

  private void file() {
    int number = (int) constants.count(Integer.MAX_VALUE);
    files.put(number, lexer.take(Kind.STRING, "a file name"));
    while (lexer.accept(",")) {
      lexer.take(Kind.NUMBER, "a time or size");
    }
  }

  private void alias() {
    String name = lexer.name();
    lexer.expect(",");
    Function target = functions.get(lexer.name());
    if (target == null) {
      throw lexer.error("the alias " + name + " stands for no function");
    }
    functions.put(name, target);
    lexer.expect(";");
  }

  /** Returns its name. */
  private String function(boolean kernel) {
    List<Variable> results = declarations.parameters();
    String name = lexer.name();
    List<Variable> parameters = declarations.parameters();
    Map<String, List<Long>> directives = new HashMap<>();
    while (lexer.kind() == Kind.DIRECTIVE) {
      String word = lexer.take(Kind.DIRECTIVE, "a directive");
      List<Long> values = new ArrayList<>();
      if (word.equals("pragma")) {
        lexer.skipPast(";");
      } else if (lexer.kind() == Kind.NUMBER) {
        do {
          values.add(constants.count(Integer.MAX_VALUE));
        } while (lexer.accept(","));
      }
      directives.put(word, values);
    }
    Statement.Block body =
        lexer.accept(";") ? null : new BodyParser(lexer, constants, declarations).block();
    if (body != null || !functions.containsKey(name)) {
      functions.put(name, new Function(name, kernel, results, parameters, directives, body));
    }
    return name;
  }
}
