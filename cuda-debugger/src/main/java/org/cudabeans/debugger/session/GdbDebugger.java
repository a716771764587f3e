package org.cudabeans.debugger.session;

import java.util.List;
import java.util.stream.Stream;
import org.cudabeans.support.run.Debugger;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.debug.DebugLaunch;
import org.cudabeans.toolchain.remote.Host;
import org.jspecify.annotations.Nullable;
import org.netbeans.api.debugger.DebuggerEngine;
import org.netbeans.api.debugger.DebuggerInfo;
import org.netbeans.api.debugger.DebuggerManager;
import org.netbeans.spi.debugger.DebuggerEngineProvider;
import org.netbeans.spi.debugger.SessionProvider;
import org.netbeans.spi.debugger.ui.EngineComponentsProvider;
import org.openide.util.lookup.ServiceProvider;

/** Runs a program as a session of NetBeans' debugger. */
@ServiceProvider(service = Debugger.class)
public final class GdbDebugger implements Debugger {
  @Override
  public int debug(DebugLaunch launch, Host host) throws CudaException, InterruptedException {
    CudaSession session = new CudaSession(host, launch.emulated(), launch.site().mirror());
    Engine engine = new Engine(session);
    DebuggerManager.getDebuggerManager()
        .startDebugging(
            DebuggerInfo.create(
                "CudaDebuggerInfo", new Object[] {new Provider(host.projectName(), engine)}));
    try {
      return launch.onPipes(Workbench.shared().machine(), session);
    } finally {
      session.end();
      engine.destroy();
    }
  }

  private static final class Provider extends SessionProvider {
    private final String name;
    private final Engine engine;

    Provider(String name, Engine engine) {
      this.name = name;
      this.engine = engine;
    }

    @Override
    public String getSessionName() {
      return name;
    }

    @Override
    public String getLocationName() {
      return "localhost";
    }

    @Override
    public String getTypeID() {
      return CudaSession.TYPE;
    }

    @Override
    public Object[] getServices() {
      return new Object[] {engine, engine.session};
    }
  }

  private static final class Engine extends DebuggerEngineProvider {
    private final CudaSession session;
    private DebuggerEngine.@Nullable Destructor destructor;

    Engine(CudaSession session) {
      this.session = session;
    }

    @Override
    public String[] getLanguages() {
      return new String[] {"CUDA"};
    }

    @Override
    public String getEngineTypeID() {
      return "CudaEngine";
    }

    @Override
    public Object[] getServices() {
      return new Object[] {new SessionActions(session), new SessionWindows()};
    }

    @Override
    public void setDestructor(DebuggerEngine.Destructor destructor) {
      this.destructor = destructor;
    }

    void destroy() {
      if (destructor != null) {
        destructor.killEngine();
      }
    }
  }

  private static final class SessionWindows implements EngineComponentsProvider {
    @Override
    public List<ComponentInfo> getComponents() {
      return Stream.of("localsView", "callstackView", "breakpointsView", CudaSession.FOCUS_WINDOW)
          .map(ComponentInfo::create)
          .toList();
    }

    @Override
    public void willCloseNotify(List<ComponentInfo> components) {}
  }
}
