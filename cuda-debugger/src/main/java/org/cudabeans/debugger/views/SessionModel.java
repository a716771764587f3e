package org.cudabeans.debugger.views;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.cudabeans.debugger.session.CudaSession;
import org.netbeans.spi.debugger.ContextProvider;
import org.netbeans.spi.viewmodel.Model;
import org.netbeans.spi.viewmodel.ModelEvent;
import org.netbeans.spi.viewmodel.ModelListener;
import org.netbeans.spi.viewmodel.UnknownTypeException;

/** A model of one of the debugger's windows, which is read again whenever the session changes. */
abstract class SessionModel implements Model {
  final CudaSession session;
  private final List<ModelListener> listeners = new CopyOnWriteArrayList<>();

  SessionModel(ContextProvider context) {
    session = context.lookupFirst(null, CudaSession.class);
    session.addChangeListener(
        event ->
            listeners.forEach(listener -> listener.modelChanged(new ModelEvent.TreeChanged(this))));
  }

  public void addModelListener(ModelListener listener) {
    listeners.add(listener);
  }

  public void removeModelListener(ModelListener listener) {
    listeners.remove(listener);
  }

  static <T> T as(Class<T> type, Object node) throws UnknownTypeException {
    if (!type.isInstance(node)) {
      throw new UnknownTypeException(node);
    }
    return type.cast(node);
  }

  /** These windows read a name that starts like HTML as that. */
  static String html(String text, boolean bold) {
    String escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    return "<html>" + (bold ? "<b>" + escaped + "</b>" : escaped) + "</html>";
  }
}
