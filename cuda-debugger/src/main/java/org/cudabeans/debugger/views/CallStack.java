package org.cudabeans.debugger.views;

import java.nio.file.Path;
import java.util.List;
import javax.swing.Action;
import org.cudabeans.debugger.session.CudaSession;
import org.cudabeans.toolchain.debug.Halt;
import org.netbeans.spi.debugger.ContextProvider;
import org.netbeans.spi.debugger.DebuggerServiceRegistration;
import org.netbeans.spi.viewmodel.NodeActionsProvider;
import org.netbeans.spi.viewmodel.NodeModel;
import org.netbeans.spi.viewmodel.TableModel;
import org.netbeans.spi.viewmodel.TreeModel;
import org.netbeans.spi.viewmodel.UnknownTypeException;

/** The Call Stack window. */
@DebuggerServiceRegistration(
    path = CudaSession.TYPE + "/CallStackView",
    types = {TreeModel.class, NodeModel.class, NodeActionsProvider.class, TableModel.class})
public final class CallStack extends SessionModel
    implements TreeModel, NodeModel, NodeActionsProvider, TableModel {
  private static final String ICONS = "org/netbeans/modules/debugger/resources/callStackView/";

  public CallStack(ContextProvider context) {
    super(context);
  }

  @Override
  public Object getRoot() {
    return ROOT;
  }

  @Override
  public Object[] getChildren(Object parent, int from, int to) {
    return session.halt().map(Halt::stack).orElse(List.of()).toArray();
  }

  @Override
  public boolean isLeaf(Object node) {
    return !ROOT.equals(node);
  }

  @Override
  public int getChildrenCount(Object node) {
    return Integer.MAX_VALUE;
  }

  @Override
  public String getDisplayName(Object node) {
    return node instanceof Halt.Frame frame
        ? html(
            frame.function()
                + frame
                    .file()
                    .map(file -> "  " + file.getFileName() + ":" + frame.line())
                    .orElse(""),
            isSelected(frame))
        : "";
  }

  @Override
  public String getIconBase(Object node) {
    return ICONS + (isSelected(node) ? "CurrentFrame" : "NonCurrentFrame");
  }

  @Override
  public String getShortDescription(Object node) {
    return node instanceof Halt.Frame frame ? frame.file().map(Path::toString).orElse("") : "";
  }

  @Override
  public void performDefaultAction(Object node) {
    if (node instanceof Halt.Frame frame) {
      session.post(debugger -> debugger.select(frame));
    }
  }

  @Override
  public Action[] getActions(Object node) {
    return new Action[0];
  }

  @Override
  public Object getValueAt(Object node, String column) {
    return getShortDescription(node);
  }

  @Override
  public boolean isReadOnly(Object node, String column) {
    return true;
  }

  @Override
  public void setValueAt(Object node, String column, Object value) throws UnknownTypeException {
    throw new UnknownTypeException(node);
  }

  private boolean isSelected(Object frame) {
    return session.halt().flatMap(Halt::selected).filter(frame::equals).isPresent();
  }
}
