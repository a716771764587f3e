package org.cudabeans.debugger.views;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cudabeans.debugger.session.CudaSession;
import org.jspecify.annotations.Nullable;
import org.openide.text.Annotation;
import org.openide.text.Line;
import org.openide.util.RequestProcessor;

/** Shows the value of the name under the mouse, with the members and elements that lead to it. */
public final class ValueTip extends Annotation {
  /** Nothing that it matches can change the program. */
  private static final Pattern PATH =
      Pattern.compile("[A-Za-z_]\\w*+(?:(?:\\.|->)\\w++|\\[[\\w .+*/%]*+])*+");

  private static final RequestProcessor ASKING = new RequestProcessor(ValueTip.class);

  @Override
  public @Nullable String getAnnotationType() {
    return null;
  }

  @Override
  public @Nullable String getShortDescription() {
    if (getAttachedAnnotatable() instanceof Line.Part part) {
      CudaSession.current().ifPresent(session -> ASKING.execute(() -> show(session, part)));
    }
    return null;
  }

  private void show(CudaSession session, Line.Part part) {
    expressionAt(String.valueOf(part.getLine().getText()), part.getColumn())
        .flatMap(expression -> session.ask(debugger -> debugger.evaluate(expression)))
        .filter(variable -> !variable.handle().isEmpty())
        .ifPresent(
            variable ->
                firePropertyChange(
                    PROP_SHORT_DESCRIPTION,
                    null,
                    variable.name() + " = (" + variable.type() + ") " + variable.value()));
  }

  static Optional<String> expressionAt(String line, int column) {
    if (column >= line.length() || !Character.isJavaIdentifierPart(line.charAt(column))) {
      return Optional.empty();
    }
    int end = column;
    while (end < line.length() && Character.isJavaIdentifierPart(line.charAt(end))) {
      end++;
    }
    Matcher paths = PATH.matcher(line).region(0, end);
    return paths.results().filter(path -> path.end() > column).map(MatchResult::group).findFirst();
  }
}
