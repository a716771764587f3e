package org.cudabeans.support.assist;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorts a long list of a file's symbols into groups. The breadcrumbs bar makes a node of every
 * sibling at every move of the caret, and with thousands the garbage makes typing stutter.
 */
final class Outline {
  private static final int MAX_SIBLINGS = 200;
  private static final int PACKAGE_KIND = 4;

  record Position(int line, int character) {}

  record Range(Position start, Position end) {}

  record Symbol(
      String name,
      @Nullable String detail,
      int kind,
      Range range,
      Range selectionRange,
      @Nullable List<Symbol> children) {}

  private Outline() {}

  static List<Symbol> of(Message answer) {
    return grouped(answer.result(Symbol[].class).map(List::of).orElse(List.of()));
  }

  private static List<Symbol> grouped(List<Symbol> siblings) {
    List<Symbol> symbols = siblings.stream().map(Outline::withGroupedChildren).toList();
    if (symbols.size() <= MAX_SIBLINGS) {
      return symbols;
    }
    int size = (int) Math.sqrt(symbols.size());
    List<Symbol> groups = new ArrayList<>();
    for (int start = 0; start < symbols.size(); start += size) {
      groups.add(group(symbols.subList(start, Math.min(start + size, symbols.size()))));
    }
    return groups;
  }

  private static Symbol withGroupedChildren(Symbol symbol) {
    return symbol.children == null
        ? symbol
        : new Symbol(
            symbol.name,
            symbol.detail,
            symbol.kind,
            symbol.range,
            symbol.selectionRange,
            grouped(symbol.children));
  }

  private static Symbol group(List<Symbol> members) {
    Symbol first = members.get(0);
    Symbol last = members.get(members.size() - 1);
    Range range = new Range(first.range.start, last.range.end);
    return new Symbol(
        first.name + " to " + last.name, null, PACKAGE_KIND, range, first.selectionRange, members);
  }
}
