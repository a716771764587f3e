package org.cudabeans.debugger.views;

import org.cudabeans.debugger.session.CudaSession;
import org.cudabeans.toolchain.debug.DebugSession;
import org.netbeans.spi.debugger.ContextProvider;
import org.netbeans.spi.debugger.DebuggerServiceRegistration;
import org.netbeans.spi.viewmodel.NodeModel;
import org.netbeans.spi.viewmodel.TableModel;
import org.netbeans.spi.viewmodel.TreeModel;
import org.netbeans.spi.viewmodel.UnknownTypeException;

/** The Variables window. */
@DebuggerServiceRegistration(
    path = CudaSession.TYPE + "/LocalsView",
    types = {TreeModel.class, NodeModel.class, TableModel.class})
public final class Locals extends VariableRows implements TreeModel {
  public Locals(ContextProvider context) {
    super(context);
  }

  @Override
  public Object getRoot() {
    return ROOT;
  }

  @Override
  public Object[] getChildren(Object parent, int from, int to) throws UnknownTypeException {
    return ROOT.equals(parent) ? rowsFor(parent, DebugSession::locals) : partsOf(own(parent));
  }

  @Override
  public boolean isLeaf(Object node) throws UnknownTypeException {
    return !ROOT.equals(node) && !hasParts(own(node));
  }

  @Override
  public int getChildrenCount(Object node) throws UnknownTypeException {
    return isLeaf(node) ? 0 : Integer.MAX_VALUE;
  }

  @Override
  public String getDisplayName(Object node) throws UnknownTypeException {
    return ROOT.equals(node) ? "" : super.getDisplayName(node);
  }

  /** The window shows watches too, whose rows are another model's. */
  private static Row own(Object node) throws UnknownTypeException {
    if (!as(Row.class, node).path().startsWith("\n")) {
      throw new UnknownTypeException(node);
    }
    return (Row) node;
  }
}
