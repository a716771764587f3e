package org.cudabeans.cli;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.remote.Host;
import org.cudabeans.toolchain.remote.Hosts;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Lists the hosts, after adding or changing NAME. An empty value unsets.")
final class HostsCommand implements Callable<Integer> {
  @Parameters(arity = "0..1", paramLabel = "NAME", description = "A name that ssh knows.")
  @Nullable String name;

  @Option(names = "--set-up", paramLabel = "LINE", description = "Such as \"module load cuda\".")
  @Nullable String setUp;

  @Option(
      names = "--folder",
      paramLabel = "DIR",
      description = "Where .cudabeans goes there; by default ~.")
  @Nullable String folder;

  @Option(names = "--slurm", negatable = true, description = "Run programs through srun.")
  @Nullable Boolean slurm;

  @Option(names = "--partition", paramLabel = "NAME", description = "Slurm's partition.")
  @Nullable String partition;

  @Option(names = "--account", paramLabel = "NAME", description = "Slurm's account.")
  @Nullable String account;

  @Option(
      names = "--gpus",
      paramLabel = "[TYPE:]N",
      description = "GPUs to ask Slurm for; by default 1.")
  @Nullable String gpus;

  @Option(
      names = "--time",
      paramLabel = "LIMIT",
      description = "Slurm's time limit, such as 30 or 1:30:00.")
  @Nullable String time;

  @Option(names = "--remove", description = "Forget it; nothing on the host is removed.")
  boolean remove;

  @Override
  public Integer call() throws CudaException {
    Hosts hosts = Workbench.shared().hosts();
    Map<Host.Field, String> changes = changes();
    if (name == null && (remove || !changes.isEmpty())) {
      throw new CudaException("Name the host to change, as in \"cudabeans hosts gpu1 --slurm\".");
    }
    if (name != null && remove) {
      hosts.remove(name);
    } else if (name != null) {
      Host host = hosts.named(name);
      for (Map.Entry<Host.Field, String> change : changes.entrySet()) {
        host = host.with(change.getKey(), change.getValue());
      }
      hosts.store(host);
    }
    for (Host host : hosts.all()) {
      System.out.println(host.name());
      new TreeMap<>(host.values())
          .forEach((field, value) -> System.out.printf("  %-12s%s%n", field.key(), value));
    }
    return 0;
  }

  private Map<Host.Field, String> changes() {
    Map<Host.Field, String> changes = new EnumMap<>(Host.Field.class);
    Optional.ofNullable(setUp).ifPresent(value -> changes.put(Host.Field.SET_UP, value));
    Optional.ofNullable(folder).ifPresent(value -> changes.put(Host.Field.FOLDER, value));
    Optional.ofNullable(partition).ifPresent(value -> changes.put(Host.Field.PARTITION, value));
    Optional.ofNullable(account).ifPresent(value -> changes.put(Host.Field.ACCOUNT, value));
    Optional.ofNullable(gpus).ifPresent(value -> changes.put(Host.Field.GPUS, value));
    Optional.ofNullable(time).ifPresent(value -> changes.put(Host.Field.TIME_LIMIT, value));
    // Whoever names a partition means Slurm, and must not land on the login node.
    if (Stream.of(partition, account, gpus, time)
        .anyMatch(value -> value != null && !value.isBlank())) {
      changes.put(Host.Field.SLURM, "true");
    }
    Optional.ofNullable(slurm).ifPresent(value -> changes.put(Host.Field.SLURM, value.toString()));
    return changes;
  }
}
