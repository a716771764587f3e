package org.cudabeans.toolchain.device;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Installation;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.store.Folders;
import org.jspecify.annotations.Nullable;

/** Asks the driver for its GPUs in a child JVM, so that a broken driver harms nothing. */
public final class GpuProbe {
  private static final Duration DEFAULT_LIMIT = Duration.ofSeconds(20);
  private static final Duration FRESH = Duration.ofSeconds(2);
  private static final String QUERY = "org.cudabeans.toolchain.device.DriverQuery";

  private record Asked(GpuReport report, long nanoTime) {}

  private final Machine machine;
  private final Installation installation;
  private volatile @Nullable Asked latest;

  public GpuProbe(Machine machine, Installation installation) {
    this.machine = machine;
    this.installation = installation;
  }

  /** The last report, or a new one if there is none, which blocks. */
  public GpuReport report() throws CudaException {
    Asked known = latest;
    return known != null ? known.report() : recheck();
  }

  /** Blocks while the driver is asked again, unless it has only just answered. */
  public synchronized GpuReport recheck() throws CudaException {
    Asked known = latest;
    return known != null && System.nanoTime() - known.nanoTime() < FRESH.toNanos()
        ? known.report()
        : ask(List.of());
  }

  /** Blocks while the driver is asked again, for free memory too, which takes longer. */
  public synchronized GpuReport inspect() throws CudaException {
    return ask(List.of("memory"));
  }

  private GpuReport ask(List<String> arguments) throws CudaException {
    DriverFiles files = new DriverFiles(machine);
    Optional<Path> folder = Optional.empty();
    Outcome outcome = query(arguments, folder);
    if (DriverAnswer.parse(outcome.output()).lacksDriverLibrary()) {
      folder = files.libraryFolder();
      outcome = folder.isPresent() ? query(arguments, folder) : outcome;
    }
    DriverAnswer answer = DriverAnswer.parse(outcome.output());
    GpuReport report;
    if (outcome.timedOut()) {
      report = DriverTrouble.hang(limit());
    } else if (answer.isComplete() && !answer.devices().isEmpty()) {
      report =
          new GpuReport.Found(answer.driver(), files.loadedVersion(), folder, answer.devices());
    } else {
      report = new DriverTrouble(files).explain(answer);
    }
    latest = new Asked(report, System.nanoTime());
    return report;
  }

  private Outcome query(List<String> arguments, Optional<Path> driverFolder) throws CudaException {
    Map<String, String> environment = new HashMap<>();
    driverFolder.ifPresent(
        folder ->
            environment.put(
                "LD_LIBRARY_PATH", machine.prepended("LD_LIBRARY_PATH", List.of(folder))));
    try {
      // JCuda unpacks its library under a fixed name, so each query gets a folder of its own.
      Path scratch = Files.createTempDirectory(Folders.create(machine.cacheFolder()), "gpu-probe");
      try {
        List<String> options =
            List.of(
                "-Djava.io.tmpdir=" + scratch,
                "-XX:+SuppressFatalErrorMessage",
                "-XX:-CreateCoredumpOnCrash");
        List<String> command = new ArrayList<>(installation.childCommand(options, QUERY));
        command.addAll(arguments);
        return Outcome.of(new Plan(command, scratch, environment), machine, limit());
      } finally {
        Folders.delete(scratch);
      }
    } catch (IOException e) {
      throw new CudaException("Cannot use the cache in " + machine.cacheFolder(), e);
    }
  }

  private Duration limit() {
    return machine
        .variable("CUDABEANS_DRIVER_SECONDS")
        .filter(text -> text.matches("[1-9][0-9]{0,4}"))
        .map(text -> Duration.ofSeconds(Long.parseLong(text)))
        .orElse(DEFAULT_LIMIT);
  }
}
