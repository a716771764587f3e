package org.cudabeans.debugger.breakpoints;

import java.beans.PropertyChangeListener;
import org.jspecify.annotations.Nullable;
import org.netbeans.api.debugger.Breakpoint;
import org.netbeans.spi.debugger.ui.BreakpointAnnotation;
import org.openide.text.Line;

/** A line breakpoint. Once it is shown in an editor, it moves with its line. */
public final class CudaBreakpoint extends Breakpoint {
  private final Mark mark = new Mark();
  private final PropertyChangeListener onMove = event -> follow();
  private volatile SourceLine place;
  private volatile String condition;
  private volatile boolean enabled;
  private volatile @Nullable Line line;

  CudaBreakpoint(SourceLine place, String condition, boolean enabled) {
    this.place = place;
    this.condition = condition;
    this.enabled = enabled;
  }

  SourceLine place() {
    return place;
  }

  String condition() {
    return condition;
  }

  void setCondition(String text) {
    condition = text.strip();
    changed("condition");
  }

  /** Says why it cannot stop the program that is being debugged, or that nothing is known. */
  public void setProblem(@Nullable String why) {
    setValidity(why == null ? VALIDITY.UNKNOWN : VALIDITY.INVALID, why);
    mark.refresh();
  }

  @Override
  public boolean isEnabled() {
    return enabled;
  }

  @Override
  public void enable() {
    enabled = true;
    changed(PROP_ENABLED);
  }

  @Override
  public void disable() {
    enabled = false;
    changed(PROP_ENABLED);
  }

  /** Looks at the disk. */
  synchronized void showInEditor() {
    if (line == null) {
      place
          .inEditor()
          .ifPresent(
              found -> {
                line = found;
                found.addPropertyChangeListener(onMove);
                mark.attach(found);
              });
    }
  }

  @Override
  protected synchronized void dispose() {
    mark.detach();
    if (line != null) {
      line.removePropertyChangeListener(onMove);
    }
  }

  private void follow() {
    Line shown = line;
    if (shown != null && shown.getLineNumber() + 1 != place.number()) {
      place = new SourceLine(place.file(), shown.getLineNumber() + 1);
      changed("line");
    }
  }

  private void changed(String property) {
    mark.refresh();
    firePropertyChange(property, null, null);
    Breakpoints.noteChange();
  }

  @Override
  public String toString() {
    return place + (condition.isEmpty() ? "" : " if " + condition);
  }

  private final class Mark extends BreakpointAnnotation {
    void refresh() {
      firePropertyChange(PROP_ANNOTATION_TYPE, null, null);
    }

    @Override
    public Breakpoint getBreakpoint() {
      return CudaBreakpoint.this;
    }

    @Override
    public String getAnnotationType() {
      String kind = condition.isEmpty() ? "Breakpoint" : "CondBreakpoint";
      return !enabled
          ? "Disabled" + kind
          : getValidity() == VALIDITY.INVALID ? kind + "_broken" : kind;
    }

    @Override
    public String getShortDescription() {
      return "Breakpoint at "
          + CudaBreakpoint.this
          + (getValidity() == VALIDITY.INVALID ? ": " + getValidityMessage() : "");
    }
  }
}
