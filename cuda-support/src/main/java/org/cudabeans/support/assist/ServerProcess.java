package org.cudabeans.support.assist;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonParseException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.cudabeans.support.file.OpeningRehearsal;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.editor.Clangd;
import org.cudabeans.toolchain.plan.Plan;
import org.openide.modules.OnStop;
import org.openide.util.RequestProcessor;

/** A running clangd and its three streams. No method waits for it. */
final class ServerProcess {
  private static final Logger LOG = Logger.getLogger(ServerProcess.class.getName());
  private static final Set<ServerProcess> RUNNING = ConcurrentHashMap.newKeySet();

  private final RequestProcessor writer = new RequestProcessor("clangd input");
  private final RequestProcessor readers = new RequestProcessor("clangd output", 2);
  private final Process process;

  /** Both callbacks come on a thread of this object, {@code ended} last. */
  ServerProcess(Plan plan, Consumer<Message> receiver, Runnable ended) throws IOException {
    process = Workbench.shared().machine().processBuilder(plan).start();
    RUNNING.add(this);
    readers.execute(this::drainErrors);
    readers.execute(() -> read(receiver, ended));
  }

  void send(Object message) {
    writer.execute(
        () -> {
          try {
            process.getOutputStream().write(Rpc.encode(message));
            process.getOutputStream().flush();
          } catch (IOException gone) {
            kill();
          }
        });
  }

  void yieldToTyping() {
    Workspaces.TOOLS.execute(
        () -> {
          try {
            Clangd.yieldToTyping(process.pid(), Workbench.shared().machine());
          } catch (CudaException e) {
            LOG.log(Level.FINE, "clangd keeps its priority", e);
          }
        });
  }

  /** Forcibly, since clangd has nothing to save and may be hung. */
  void kill() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    // Process.destroy would close the input, and so wait for a write that is stuck.
    process.toHandle().destroyForcibly();
    RUNNING.remove(this);
  }

  private void read(Consumer<Message> receiver, Runnable ended) {
    try (InputStream in = process.getInputStream()) {
      while (true) {
        receiver.accept(Rpc.read(in));
      }
    } catch (IOException | JsonParseException e) {
      LOG.log(Level.FINE, "clangd has ended", e);
    } finally {
      kill();
      ended.run();
    }
  }

  private void drainErrors() {
    try (BufferedReader errors = process.errorReader(UTF_8)) {
      for (String line = errors.readLine(); line != null; line = errors.readLine()) {
        LOG.fine(line);
      }
    } catch (IOException e) {
      LOG.log(Level.FINE, "clangd has ended", e);
    }
  }

  /** Leaves no server behind when the IDE exits. */
  @OnStop
  public static final class OnQuit implements Runnable {
    @Override
    public void run() {
      OpeningRehearsal.finish();
      Relay.silence();
      Workspaces.quit();
      RUNNING.forEach(ServerProcess::kill);
    }
  }
}
