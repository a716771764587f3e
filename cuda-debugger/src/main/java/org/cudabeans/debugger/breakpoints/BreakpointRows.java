package org.cudabeans.debugger.breakpoints;

import java.awt.event.ActionEvent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.swing.AbstractAction;
import javax.swing.Action;
import org.cudabeans.support.run.SourceLink;
import org.cudabeans.toolchain.diagnostics.Diagnostic;
import org.netbeans.spi.debugger.DebuggerServiceRegistration;
import org.netbeans.spi.viewmodel.ModelListener;
import org.netbeans.spi.viewmodel.NodeActionsProvider;
import org.netbeans.spi.viewmodel.NodeActionsProviderFilter;
import org.netbeans.spi.viewmodel.NodeModel;
import org.netbeans.spi.viewmodel.UnknownTypeException;
import org.openide.DialogDescriptor;
import org.openide.DialogDisplayer;
import org.openide.util.NbBundle.Messages;

/** Our rows in the Breakpoints window. */
@DebuggerServiceRegistration(
    path = "BreakpointsView",
    types = {NodeModel.class, NodeActionsProviderFilter.class})
public final class BreakpointRows implements NodeModel, NodeActionsProviderFilter {
  private static final String ICONS = "org/netbeans/modules/debugger/resources/breakpointsView/";

  @Override
  public String getDisplayName(Object node) throws UnknownTypeException {
    return ours(node).toString();
  }

  @Override
  public String getIconBase(Object node) throws UnknownTypeException {
    return ICONS
        + (ours(node).isEnabled() ? "" : "Disabled")
        + (ours(node).condition().isEmpty() ? "" : "Conditional")
        + "Breakpoint";
  }

  @Override
  public String getShortDescription(Object node) throws UnknownTypeException {
    return ours(node).place().file().toString();
  }

  @Override
  public void performDefaultAction(NodeActionsProvider original, Object node)
      throws UnknownTypeException {
    if (node instanceof CudaBreakpoint breakpoint) {
      new SourceLink(
              new Diagnostic(
                  breakpoint.place().file().toString(), breakpoint.place().number(), 0, "note", ""))
          .run();
    } else {
      original.performDefaultAction(node);
    }
  }

  @Override
  @Messages({"EditCondition=Condition...", "ConditionTitle=Breakpoint Condition"})
  public Action[] getActions(NodeActionsProvider original, Object node)
      throws UnknownTypeException {
    List<Action> actions = new ArrayList<>(Arrays.asList(original.getActions(node)));
    if (node instanceof CudaBreakpoint breakpoint) {
      actions.add(
          0,
          new AbstractAction(Bundle.EditCondition()) {
            @Override
            public void actionPerformed(ActionEvent event) {
              ConditionPanel panel = new ConditionPanel();
              panel.setObject(breakpoint);
              if (DialogDescriptor.OK_OPTION.equals(
                  DialogDisplayer.getDefault()
                      .notify(new DialogDescriptor(panel, Bundle.ConditionTitle())))) {
                panel.ok();
              }
            }
          });
    }
    return actions.toArray(Action[]::new);
  }

  /** The window hears of a breakpoint's changes by itself. */
  @Override
  public void addModelListener(ModelListener listener) {}

  @Override
  public void removeModelListener(ModelListener listener) {}

  private static CudaBreakpoint ours(Object node) throws UnknownTypeException {
    if (node instanceof CudaBreakpoint breakpoint) {
      return breakpoint;
    }
    throw new UnknownTypeException(node);
  }
}
