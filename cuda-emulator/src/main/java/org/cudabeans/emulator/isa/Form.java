package org.cudabeans.emulator.isa;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.cudabeans.emulator.ptx.Type;

/**
 * A row of the instruction table with one instruction's modifiers filled in.
 *
 * @param headers those of {@code native/device} that it needs beyond the usual ones
 */
public record Form(
    Effect effect,
    List<Parameter> parameters,
    Map<String, String> bindings,
    List<String> headers,
    String template) {
  private static final int MAX_ARRAY_LENGTH = 64;

  /** C statements for one lane, over variables that are named and typed as the parameters are. */
  public String meaning() {
    StringBuilder text = new StringBuilder();
    int done = 0;
    for (int mark = template.indexOf('$'); mark >= 0; mark = template.indexOf('$', done)) {
      text.append(template, done, mark);
      done = mark + 1;
      while (done < template.length() && Character.isLetter(template.charAt(done))) {
        done++;
      }
      text.append(
          Objects.requireNonNull(bindings.get(template.substring(mark + 1, done)), template));
    }
    return text.append(template, done, template.length()).toString();
  }

  boolean allows(Parameter array, int length) {
    String wanted =
        array.length().startsWith("$") ? bindings.get(array.length().substring(1)) : array.length();
    return array.length().isEmpty()
        ? length > 0 && length <= MAX_ARRAY_LENGTH
        : String.valueOf(length).equals(wanted);
  }

  public Type typeOf(Parameter parameter) {
    return type(parameter.type());
  }

  private Type type(String name) {
    Type type = Type.named(bindings.getOrDefault(name, name));
    if (type != null) {
      return type;
    }
    Type base = type(name.substring(1));
    return name.charAt(0) == 'w' ? base.doubled() : base.unsigned();
  }

  /** The state space of its address: global, shared, local, const, param or generic. */
  public String space() {
    return bindings.getOrDefault("space", "generic");
  }

  public int elements() {
    return Integer.parseInt(bindings.getOrDefault("vector", "1"));
  }

  /** Whether subnormal f32 operands and results count as zero. */
  public boolean flushesToZero() {
    return "ftz".equals(bindings.get("ftz"));
  }

  /** Whether a floating-point result is clamped to [0, 1]. */
  public boolean saturates() {
    return "sat".equals(bindings.get("sat"));
  }
}
