package org.cudabeans.debugger.views;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.cudabeans.debugger.session.CudaSession;
import org.cudabeans.support.ui.Dialogs;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.debug.Variable;
import org.netbeans.spi.debugger.ContextProvider;
import org.netbeans.spi.debugger.ui.Constants;
import org.netbeans.spi.viewmodel.NodeModel;
import org.netbeans.spi.viewmodel.TableModel;
import org.netbeans.spi.viewmodel.UnknownTypeException;

/** What the Variables and Watches windows share: rows with a type, a value and parts. */
abstract class VariableRows extends SessionModel implements NodeModel, TableModel {
  private final Map<Object, Variable> latest = new ConcurrentHashMap<>();

  VariableRows(ContextProvider context) {
    super(context);
  }

  Object[] rowsFor(Object parent, CudaSession.Request<List<Variable>> variables) {
    List<Row> rows = new ArrayList<>();
    for (Variable variable : session.ask(variables).orElse(List.of())) {
      rows.add(Row.of(parent, variable));
      remember(Row.of(parent, variable), Optional.of(variable));
    }
    return rows.toArray();
  }

  void remember(Object node, Optional<Variable> variable) {
    variable.ifPresentOrElse(found -> latest.put(node, found), () -> latest.remove(node));
  }

  Object[] partsOf(Object node) {
    Variable whole = latest.get(node);
    return whole == null ? new Object[0] : rowsFor(node, debugger -> debugger.partsOf(whole));
  }

  boolean hasParts(Object node) {
    Variable variable = latest.get(node);
    return variable != null && variable.hasParts();
  }

  @Override
  public String getDisplayName(Object node) throws UnknownTypeException {
    return html(variableOf(as(Row.class, node)).name(), false);
  }

  @Override
  public String getIconBase(Object node) throws UnknownTypeException {
    as(Row.class, node);
    return "org/netbeans/modules/debugger/resources/localsView/LocalVariable";
  }

  @Override
  public String getShortDescription(Object node) throws UnknownTypeException {
    return html(variableOf(as(Row.class, node)).type(), false);
  }

  @Override
  public Object getValueAt(Object node, String column) throws UnknownTypeException {
    boolean type =
        column.equals(Constants.LOCALS_TYPE_COLUMN_ID)
            || column.equals(Constants.WATCH_TYPE_COLUMN_ID);
    return type ? variableOf(node).type() : variableOf(node).value();
  }

  @Override
  public boolean isReadOnly(Object node, String column) throws UnknownTypeException {
    boolean value =
        column.equals(Constants.LOCALS_VALUE_COLUMN_ID)
            || column.equals(Constants.WATCH_VALUE_COLUMN_ID);
    return !value
        || variableOf(node).handle().isEmpty()
        || variableOf(node).value().matches("[{\\[<].*");
  }

  @Override
  public void setValueAt(Object node, String column, Object value) throws UnknownTypeException {
    Variable variable = variableOf(node);
    if (!variable.value().equals(value)) {
      session.post(
          debugger -> debugger.assign(variable, String.valueOf(value)),
          why -> Dialogs.showError(new CudaException(why)));
    }
  }

  private Variable variableOf(Object node) throws UnknownTypeException {
    Variable variable = latest.get(node);
    if (variable == null) {
      throw new UnknownTypeException(node);
    }
    return variable;
  }
}
