package org.cudabeans.emulator.compiler.warp;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cudabeans.emulator.ptx.Type;

/** Reads a meaning as assignments of {@link Expression}s, with the device headers' macros. */
final class MeaningParser {
  private static final Pattern TOKEN =
      Pattern.compile("[A-Za-z_](?:\\w|->|\\.)*|\\d[\\w.]*|<<|>>|&&|\\|\\||[-+*<>=!]=|\\S");
  private static final Pattern MACRO =
      Pattern.compile("(?m)^#define (\\w+)(?:\\(([\\w, ]*)\\))? (.*[^\\\\\n])$");
  private static final Pattern INTEGER = Pattern.compile("(0x\\p{XDigit}+|\\d+)(u?)(ll)?");

  /** From the loosest to the tightest. */
  private static final List<List<String>> OPERATORS =
      Stream.of("||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %")
          .map(level -> List.of(level.split(" ")))
          .toList();

  private record Macro(List<String> parameters, List<String> body) {}

  private final Map<String, Macro> macros = new HashMap<>();
  private final Map<String, Optional<List<Expression.Assignment>>> known = new HashMap<>();
  private final Deque<String> tokens = new ArrayDeque<>();

  MeaningParser(String headers) {
    for (Matcher found = MACRO.matcher(headers); found.find(); ) {
      List<String> parameters =
          found.group(2) == null ? List.of() : List.of(found.group(2).split(", "));
      macros.put(found.group(1), new Macro(parameters, tokensOf(found.group(3))));
    }
  }

  List<Expression.Assignment> parse(String meaning) {
    return known.computeIfAbsent(meaning, this::attempt).orElseThrow(NoVectorForm::new);
  }

  private Optional<List<Expression.Assignment>> attempt(String meaning) {
    tokens.clear();
    tokens.addAll(tokensOf(meaning));
    List<Expression.Assignment> assignments = new ArrayList<>();
    try {
      while (!tokens.isEmpty()) {
        String name = take();
        String operator = take();
        if (!List.of("=", "*=", "+=").contains(operator)) {
          throw new NoVectorForm();
        }
        Expression value = choice();
        if (!operator.equals("=")) {
          value =
              new Expression.Apply(
                  operator.substring(0, 1), List.of(new Expression.Name(name), value));
        }
        assignments.add(new Expression.Assignment(name, value));
        expect(";");
      }
    } catch (NoVectorForm beyondUs) {
      return Optional.empty();
    }
    return Optional.of(assignments);
  }

  private Expression choice() {
    Expression condition = binary(0);
    if (!accept("?")) {
      return condition;
    }
    Expression whenTrue = choice();
    expect(":");
    return new Expression.Apply("?", List.of(condition, whenTrue, choice()));
  }

  private Expression binary(int level) {
    if (level == OPERATORS.size()) {
      return operand();
    }
    Expression left = binary(level + 1);
    while (!tokens.isEmpty() && OPERATORS.get(level).contains(tokens.peek())) {
      left = new Expression.Apply(take(), List.of(left, binary(level + 1)));
    }
    return left;
  }

  private Expression operand() {
    String token = take();
    if (List.of("-", "~", "!").contains(token)) {
      return new Expression.Apply(token, List.of(operand()));
    }
    if (token.equals("(")) {
      Type type = Type.named(String.valueOf(tokens.peek()));
      if (type != null) {
        take();
        expect(")");
        return new Expression.Cast(type, operand());
      }
      Expression inner = choice();
      expect(")");
      return inner;
    }
    if (Character.isDigit(token.charAt(0))) {
      return literal(token);
    }
    if (macros.containsKey(token)) {
      expand(macros.get(token));
      return operand();
    }
    if (!accept("(")) {
      return new Expression.Name(token);
    }
    List<Expression> arguments = new ArrayList<>();
    do {
      arguments.add(choice());
    } while (accept(","));
    expect(")");
    return new Expression.Apply(token, arguments);
  }

  private static Expression literal(String token) {
    Matcher parts = INTEGER.matcher(token);
    if (!parts.matches()) {
      throw new NoVectorForm();
    }
    boolean hexadecimal = token.startsWith("0x");
    long bits =
        Long.parseUnsignedLong(
            parts.group(1).substring(hexadecimal ? 2 : 0), hexadecimal ? 16 : 10);
    boolean wide = parts.group(3) != null || bits >>> Integer.SIZE != 0;
    boolean unsigned = !parts.group(2).isEmpty() || (wide ? bits < 0 : bits > Integer.MAX_VALUE);
    return new Expression.Literal(
        wide ? (unsigned ? Type.U64 : Type.S64) : (unsigned ? Type.U32 : Type.S32), bits);
  }

  private void expand(Macro macro) {
    Map<String, List<String>> arguments = new HashMap<>();
    if (!macro.parameters().isEmpty()) {
      expect("(");
    }
    for (String parameter : macro.parameters()) {
      List<String> argument = new ArrayList<>();
      int depth = 0;
      for (String token = take(); depth > 0 || !List.of(",", ")").contains(token); token = take()) {
        depth += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
        argument.add(token);
      }
      arguments.put(parameter, argument);
    }
    List<String> expansion = new ArrayList<>();
    macro.body().forEach(token -> expansion.addAll(arguments.getOrDefault(token, List.of(token))));
    Collections.reverse(expansion);
    expansion.forEach(tokens::push);
  }

  private static List<String> tokensOf(String text) {
    return TOKEN.matcher(text).results().map(MatchResult::group).toList();
  }

  private String take() {
    if (tokens.isEmpty()) {
      throw new NoVectorForm();
    }
    return tokens.pop();
  }

  private boolean accept(String token) {
    return token.equals(tokens.peek()) && tokens.poll() != null;
  }

  private void expect(String token) {
    if (!accept(token)) {
      throw new NoVectorForm();
    }
  }
}
