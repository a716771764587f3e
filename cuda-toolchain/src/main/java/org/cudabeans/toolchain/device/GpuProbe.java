package org.cudabeans.toolchain.device;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Installation;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.toolkit.Release;
import org.jspecify.annotations.Nullable;

/** Asks the driver for its GPUs in a child JVM, so that a broken driver harms nothing. */
public final class GpuProbe {
  private static final Duration LIMIT = Duration.ofSeconds(20);
  private static final Duration FRESH = Duration.ofSeconds(2);
  private static final String QUERY = "org.cudabeans.toolchain.device.DriverQuery";

  private final Machine machine;
  private final Installation installation;
  private @Nullable GpuReport latest;
  private long askedAt;

  public GpuProbe(Machine machine, Installation installation) {
    this.machine = machine;
    this.installation = installation;
  }

  /** The last report, or a new one if there is none. May block. */
  public synchronized GpuReport report() throws CudaException {
    return latest != null ? latest : refresh();
  }

  /** Like {@link #refresh}, but a report that was only just made will do. */
  public synchronized GpuReport recheck() throws CudaException {
    return System.nanoTime() - askedAt < FRESH.toNanos() ? report() : refresh();
  }

  /** Blocks while the driver is asked again. */
  public synchronized GpuReport refresh() throws CudaException {
    // JCuda unpacks its library under a fixed name, which a shared /tmp would make unsafe.
    Path folder = machine.cacheFolder().resolve("jcuda");
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new CudaException("Cannot create " + folder, e);
    }
    List<String> command = installation.childCommand(List.of("-Djava.io.tmpdir=" + folder), QUERY);
    latest = read(Outcome.of(new Plan(command, folder, Map.of()), machine, LIMIT));
    askedAt = System.nanoTime();
    return latest;
  }

  private static GpuReport read(Outcome outcome) {
    Map<String, String> answer = new HashMap<>();
    outcome
        .output()
        .lines()
        .map(line -> line.split("=", 2))
        .filter(pair -> pair.length == 2)
        .forEach(pair -> answer.put(pair[0], pair[1]));
    if (!answer.containsKey("done")) {
      return new GpuReport.Unavailable("the NVIDIA driver did not answer");
    }
    if (answer.containsKey("unlinked")) {
      return new GpuReport.Unavailable("no NVIDIA driver is installed");
    }
    List<Device> devices = new ArrayList<>();
    for (int ordinal = 0;
        ordinal < Integer.parseInt(answer.getOrDefault("count", "0"));
        ordinal++) {
      String prefix = ordinal + ".attribute.";
      Map<String, Integer> attributes = new TreeMap<>();
      answer.forEach(
          (key, value) -> {
            if (key.startsWith(prefix)) {
              attributes.put(key.substring(prefix.length()), Integer.valueOf(value));
            }
          });
      devices.add(
          new Device(
              ordinal,
              answer.getOrDefault(ordinal + ".name", ""),
              Long.parseLong(answer.getOrDefault(ordinal + ".memory", "0")),
              attributes));
    }
    if (devices.isEmpty()) {
      return new GpuReport.Unavailable(
          "the NVIDIA driver finds no GPU (error " + answer.get("status") + ")");
    }
    return new GpuReport.Found(
        Release.ofApiVersion(Integer.parseInt(answer.getOrDefault("driver", "0"))), devices);
  }
}
