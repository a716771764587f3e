package org.cudabeans.toolchain.debug;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.cudabeans.emulator.LibraryPaths;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.site.Mirror;

/** Asks gdb about a program that stands still. */
final class Inspector {
  private static final int MAX_FRAMES = 200;
  private static final int MAX_PARTS = 1024;
  private static final int LANES = 32;
  private static final List<String> BUILT_IN =
      List.of("threadIdx", "blockIdx", "blockDim", "gridDim");

  private final MiConnection gdb;
  private final boolean emulated;
  private final Mirror mirror;
  private final List<String> handles = new ArrayList<>();

  Inspector(MiConnection gdb, boolean emulated, Mirror mirror) {
    this.mirror = mirror;
    this.gdb = gdb;
    this.emulated = emulated;
  }

  /** Selects the innermost frame of the user's own. */
  Halt survey(String reason) throws CudaException {
    forgetVariables();
    List<Halt.Frame> stack = new ArrayList<>();
    for (MiValue frame :
        gdb.send("-stack-list-frames 0 " + MAX_FRAMES).value().get("stack").items()) {
      Optional<Path> file =
          Optional.of(frame.text(frame.has("fullname") ? "fullname" : "file"))
              .filter(name -> frame.has("line"))
              .map(name -> Path.of(mirror.here(name)));
      stack.add(
          new Halt.Frame(
              frame.number("level"),
              frame.text("func").replaceFirst("(?<=\\w|>)\\(.*\\)( const)?$", ""),
              file,
              frame.number("line")));
    }
    Optional<Halt.Frame> own =
        stack.stream()
            .filter(frame -> frame.file().filter(Inspector::isUsers).isPresent())
            .findFirst();
    if (own.isPresent()) {
      select(own.get());
    }
    return new Halt(stack, own, focus(), reason);
  }

  /** The C library's own frames have relative names. */
  private static boolean isUsers(Path file) {
    return file.isAbsolute() && !LibraryPaths.includes(file.toString());
  }

  void select(Halt.Frame frame) throws CudaException {
    gdb.send("-stack-select-frame " + frame.level());
  }

  private Optional<Focus> focus() throws CudaException {
    try {
      return Focus.in(gdb.console("cuda block thread").console());
    } catch (MiConnection.Refused onHost) {
      return Optional.empty();
    }
  }

  List<Variable> locals(boolean inKernel) throws CudaException {
    Set<String> names = new LinkedHashSet<>();
    gdb.send("-stack-list-variables --no-frame-filters --no-values")
        .value()
        .get("variables")
        .items()
        .forEach(local -> names.add(local.text("name")));
    if (inKernel) {
      names.removeAll(BUILT_IN);
      names.addAll(BUILT_IN);
    }
    List<Variable> locals = new ArrayList<>();
    for (String name : names) {
      locals.add(evaluate(name));
    }
    return locals;
  }

  Variable evaluate(String expression) throws CudaException {
    try {
      MiValue made = gdb.send("-var-create - * " + MiRecord.quote(expression)).value();
      handles.add(made.text("name"));
      Variable variable = variableOf(expression, made);
      // An index or a short array says more whole than as "{...}".
      return variable.value().matches("\\{\\.\\.\\.}|\\[\\d{1,2}]|")
          ? new Variable(
              expression,
              variable.type(),
              valueOf(expression),
              variable.hasParts(),
              variable.handle())
          : variable;
    } catch (MiConnection.Refused refusal) {
      return new Variable(expression, "", valueOf(expression), false, "");
    }
  }

  /** The value as one text, or else gdb's complaint. */
  String valueOf(String expression) throws CudaException {
    try {
      return gdb.send("-data-evaluate-expression " + MiRecord.quote(expression))
          .value()
          .text("value");
    } catch (MiConnection.Refused refusal) {
      return "<" + refusal.getMessage() + ">";
    }
  }

  List<Variable> partsOf(Variable whole) throws CudaException {
    List<Variable> parts = new ArrayList<>();
    for (MiValue child :
        gdb.send(
                "-var-list-children --all-values "
                    + MiRecord.quote(whole.handle())
                    + " 0 "
                    + MAX_PARTS)
            .value()
            .get("children")
            .items()) {
      Variable part = variableOf(child.text("exp"), child);
      boolean accessLevel = !child.has("type") && part.name().matches("public|protected|private");
      parts.addAll(accessLevel ? partsOf(part) : List.of(part));
    }
    return parts;
  }

  private static Variable variableOf(String name, MiValue object) {
    boolean hasParts =
        object.number("numchild") > 0
            || (object.has("dynamic") && !object.text("displayhint").equals("string"));
    return new Variable(
        name.matches("\\d+") && object.has("exp") ? "[" + name + "]" : name,
        // cuda-gdb adds where a value is kept, as in "@generic float * @parameter".
        object.text("type").replaceAll("@\\w+ ?", "").strip(),
        object.text("value"),
        hasParts,
        object.text("name"));
  }

  void assign(Variable variable, String value) throws CudaException {
    String place =
        gdb.send("-var-info-path-expression " + MiRecord.quote(variable.handle()))
            .value()
            .text("path_expr");
    gdb.send(
        "-data-evaluate-expression "
            + MiRecord.quote((emulated ? "$writable(" : "(") + place + ") = (" + value + ")"));
  }

  /** For each lane that is running, the expressions' values. It leaves the focus anywhere. */
  SortedMap<Integer, List<String>> acrossLanes(List<String> expressions) throws CudaException {
    SortedMap<Integer, List<String>> lanes = new TreeMap<>();
    for (int lane = 0; lane < LANES; lane++) {
      if (switches("lane " + lane)) {
        List<String> values = new ArrayList<>();
        for (String expression : expressions) {
          values.add(valueOf(expression));
        }
        lanes.put(lane, values);
      }
    }
    return lanes;
  }

  private boolean switches(String coordinates) throws CudaException {
    try {
      return !gdb.console("cuda " + coordinates).console().contains("cannot be satisfied");
    } catch (MiConnection.Refused absent) {
      return false;
    }
  }

  void forgetVariables() throws CudaException {
    for (String handle : handles) {
      gdb.send("-var-delete " + handle);
    }
    handles.clear();
  }
}
