package org.cudabeans.debugger.session;

import java.awt.EventQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cudabeans.debugger.breakpoints.SourceLine;
import org.cudabeans.toolchain.debug.Halt;
import org.openide.text.Annotation;
import org.openide.text.Line;
import org.openide.util.RequestProcessor;

/** Marks in the editor the lines at which the program stands, and shows the selected one. */
final class CurrentLines {
  private final RequestProcessor disk = new RequestProcessor(CurrentLines.class);

  /** Belongs to that processor. */
  private final List<Annotation> marks = new ArrayList<>();

  void show(Optional<Halt> halt) {
    disk.execute(
        () -> {
          marks.forEach(Annotation::detach);
          marks.clear();
          halt.ifPresent(this::mark);
        });
  }

  private void mark(Halt halt) {
    for (Halt.Frame frame : halt.stack()) {
      frame
          .file()
          .flatMap(file -> new SourceLine(file, frame.line()).inEditor())
          .ifPresent(line -> mark(line, halt, frame));
    }
  }

  private void mark(Line line, Halt halt, Halt.Frame frame) {
    boolean innermost = marks.isEmpty();
    Annotation mark =
        new Annotation() {
          @Override
          public String getAnnotationType() {
            return innermost ? "CurrentPC" : "CallSite";
          }

          @Override
          public String getShortDescription() {
            return halt.focus().map(focus -> "in " + focus).orElse("on the host");
          }
        };
    mark.attach(line);
    marks.add(mark);
    if (halt.selected().equals(Optional.of(frame))) {
      EventQueue.invokeLater(
          () -> line.show(Line.ShowOpenType.OPEN, Line.ShowVisibilityType.FRONT));
    }
  }
}
