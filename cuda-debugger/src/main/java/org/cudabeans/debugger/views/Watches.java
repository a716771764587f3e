package org.cudabeans.debugger.views;

import java.util.Optional;
import org.cudabeans.debugger.session.CudaSession;
import org.netbeans.api.debugger.Watch;
import org.netbeans.spi.debugger.ContextProvider;
import org.netbeans.spi.debugger.DebuggerServiceRegistration;
import org.netbeans.spi.viewmodel.NodeModel;
import org.netbeans.spi.viewmodel.TableModel;
import org.netbeans.spi.viewmodel.TreeModel;
import org.netbeans.spi.viewmodel.TreeModelFilter;
import org.netbeans.spi.viewmodel.UnknownTypeException;

/** Gives NetBeans' watches their values. */
@DebuggerServiceRegistration(
    path = CudaSession.TYPE + "/WatchesView",
    types = {TreeModelFilter.class, NodeModel.class, TableModel.class})
public final class Watches extends VariableRows implements TreeModelFilter {
  public Watches(ContextProvider context) {
    super(context);
  }

  @Override
  public Object getRoot(TreeModel original) {
    return original.getRoot();
  }

  @Override
  public Object[] getChildren(TreeModel original, Object parent, int from, int to)
      throws UnknownTypeException {
    if (isOwn(parent)) {
      return partsOf(parent);
    }
    Object[] children = original.getChildren(parent, from, to);
    for (Object child : children) {
      if (child instanceof Watch watch) {
        remember(
            watch,
            watch.isEnabled()
                ? session.ask(debugger -> debugger.evaluate(watch.getExpression()))
                : Optional.empty());
      }
    }
    return children;
  }

  @Override
  public int getChildrenCount(TreeModel original, Object node) throws UnknownTypeException {
    return isOwn(node) ? Integer.MAX_VALUE : original.getChildrenCount(node);
  }

  @Override
  public boolean isLeaf(TreeModel original, Object node) throws UnknownTypeException {
    return isOwn(node) ? !hasParts(node) : original.isLeaf(node);
  }

  private static boolean isOwn(Object node) {
    return node instanceof Watch || (node instanceof Row row && row.path().startsWith("watch "));
  }
}
