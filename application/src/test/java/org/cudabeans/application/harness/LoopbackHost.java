package org.cudabeans.application.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.cudabeans.toolchain.plan.ProcessTree;
import org.cudabeans.toolchain.project.ProjectFiles;
import org.cudabeans.toolchain.store.Folders;

/**
 * A real sshd and Slurm, shared by the tests of one run. scripts/loopback-host names their hosts.
 */
public final class LoopbackHost {
  private static final Path FOLDER = Sandbox.INSTALLATION.resolveSibling("loopback-host");
  public static final Path HOME = FOLDER.resolve("home");
  private static final int PATIENCE_TENTHS = 300;

  private static Process servers;

  private LoopbackHost() {}

  /** Lets the sandbox's user reach the host. */
  public static synchronized void serve(Sandbox sandbox) throws Exception {
    if (servers == null) {
      Folders.delete(FOLDER);
      List<String> command =
          new ArrayList<>(List.of("../scripts/loopback-host", FOLDER.toString()));
      command.addAll(freePorts());
      servers = new ProcessBuilder(command).redirectErrorStream(true).start();
      assertThat(servers.inputReader(UTF_8).readLine())
          .as("see the logs in " + FOLDER)
          .isEqualTo("ready");
      Runtime.getRuntime().addShutdownHook(new Thread(() -> ProcessTree.kill(servers.toHandle())));
    }
    sandbox
        .environment()
        .merge("PATH", FOLDER.resolve("bin").toString(), (path, bin) -> bin + ":" + path);
    sandbox.environment().put("SLURM_CONF", FOLDER.resolve("slurm.conf").toString());
  }

  private static List<String> freePorts() throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (ServerSocket ssh = new ServerSocket(0, 1, loopback);
        ServerSocket controller = new ServerSocket(0, 1, loopback);
        ServerSocket node = new ServerSocket(0, 1, loopback)) {
      return Stream.of(ssh, controller, node)
          .map(socket -> String.valueOf(socket.getLocalPort()))
          .toList();
    }
  }

  /** Where the host keeps its copy of a local file. */
  public static Path copyOf(Path local) {
    return Path.of(Folders.expand(HOME, ".cudabeans/*/files").get(0) + local.toString());
  }

  /** Kills the server's end of every connection. */
  public static void dropConnections() {
    servers
        .children()
        .filter(LoopbackHost::isSshd)
        .flatMap(ProcessHandle::descendants)
        .filter(LoopbackHost::isSshd)
        .toList()
        .forEach(ProcessHandle::destroyForcibly);
  }

  private static boolean isSshd(ProcessHandle process) {
    return ProjectFiles.text(Path.of("/proc/" + process.pid() + "/comm")).startsWith("sshd");
  }

  public static String queue(Sandbox sandbox) throws Exception {
    return sandbox
        .run(sandbox.folder(), "squeue", "--noheader", "--format=%T %P %a %l %b")
        .output();
  }

  /** Waits until no job has a process, a folder or a place in the queue. */
  public static void awaitQuiet(Sandbox sandbox) throws Exception {
    for (int tenth = 0; tenth < PATIENCE_TENTHS && !leftovers(sandbox).isEmpty(); tenth++) {
      Thread.sleep(100);
    }
    assertThat(leftovers(sandbox)).isEmpty();
  }

  private static List<String> leftovers(Sandbox sandbox) throws Exception {
    Stream<String> processes =
        ProcessHandle.allProcesses()
            .filter(
                process ->
                    ProjectFiles.text(Path.of("/proc/" + process.pid() + "/environ"))
                        .contains("HOME=" + HOME + "\0"))
            .map(process -> process.info().commandLine().orElse("a process"));
    return Stream.of(
            processes,
            Folders.expand(HOME, ".cudabeans/*/jobs/*").stream().map(Path::toString),
            queue(sandbox).lines())
        .flatMap(things -> things)
        .toList();
  }
}
