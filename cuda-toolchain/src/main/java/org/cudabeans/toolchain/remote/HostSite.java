package org.cudabeans.toolchain.remote;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.device.DeviceOverview;
import org.cudabeans.toolchain.device.GpuReport;
import org.cudabeans.toolchain.device.HostGpus;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.project.Configured;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.site.Mirror;
import org.cudabeans.toolchain.site.Site;
import org.cudabeans.toolchain.store.Disk;
import org.cudabeans.toolchain.toolkit.HostToolkits;
import org.cudabeans.toolchain.toolkit.ListedCollection;
import org.cudabeans.toolchain.toolkit.ToolChoice;
import org.cudabeans.toolchain.toolkit.ToolCollection;
import org.cudabeans.toolchain.toolkit.Toolkit;
import org.jspecify.annotations.Nullable;

/** A host that is reached with ssh, for the length of one job. */
public final class HostSite implements Site {
  /** What ssh ends with when it fails itself. */
  private static final int SSH_FAILED = 255;

  private final Machine local;
  private final Host host;
  private final Optional<Prompts> prompts;
  private final Set<CudaProject> received = new HashSet<>();
  private volatile @Nullable Agent agent;
  private volatile boolean closed;
  private @Nullable Login login;
  private @Nullable List<ListedCollection> collections;
  private @Nullable GpuReport gpus;
  private @Nullable Transfer transfer;

  public HostSite(Machine local, Host host, Optional<Prompts> prompts) {
    this.local = local;
    this.host = host;
    this.prompts = prompts;
  }

  private synchronized Login login() throws CudaException {
    if (login == null) {
      Ssh ssh = Ssh.to(host, local);
      Agent fresh = new Agent(ssh);
      agent = fresh;
      try {
        fresh.connect(prompts);
        if (closed) {
          throw new CudaException("Stopped.");
        }
        login = Login.prepare(ssh, fresh);
      } catch (CudaException e) {
        fresh.close();
        throw e;
      }
    }
    return login;
  }

  @Override
  public Optional<String> host() {
    return Optional.of(host.name());
  }

  @Override
  public Machine machine() throws CudaException {
    return login().machine();
  }

  @Override
  public Disk disk() throws CudaException {
    return login().disk();
  }

  @Override
  public Mirror mirror() throws CudaException {
    return login().mirror();
  }

  @Override
  public Path cacheFolder() throws CudaException {
    return login().cacheFolder();
  }

  @Override
  public ToolCollection tools(ToolChoice choice, Predicate<Toolkit> suits) throws CudaException {
    List<String> place =
        choice instanceof ToolChoice.At at ? List.of(at.place().toString()) : List.of();
    try {
      return HostToolkits.choose(
          place.isEmpty() ? knownCollections() : survey(false, place), choice, suits, host.name());
    } catch (CudaException perhapsMendedSince) {
      return HostToolkits.choose(survey(true, place), choice, suits, host.name());
    }
  }

  @Override
  public List<ListedCollection> toolCollections() throws CudaException {
    return survey(true, List.of());
  }

  private synchronized List<ListedCollection> knownCollections() throws CudaException {
    if (collections == null || collections.isEmpty()) {
      collections = survey(false, List.of());
    }
    return collections;
  }

  private List<ListedCollection> survey(boolean afresh, List<String> places) throws CudaException {
    return HostToolkits.parse(login().survey(HostToolkits.script(afresh), places));
  }

  @Override
  public synchronized GpuReport gpus() throws CudaException {
    if (gpus == null) {
      gpus = host.usesSlurm() ? HostGpus.behindQueue("") : askDriver(false);
    }
    return gpus;
  }

  @Override
  public DeviceOverview inspectDevices() throws CudaException {
    GpuReport report =
        host.usesSlurm()
            ? HostGpus.behindQueue(
                login().survey("sinfo --noheader --format='%R %G' 2>/dev/null || :", List.of()))
            : askDriver(true);
    return DeviceOverview.of(report, toolkitFor(report, ToolChoice.DEFAULT)).withoutEmulator();
  }

  private GpuReport askDriver(boolean afresh) throws CudaException {
    ToolCollection tools = tools(ToolChoice.DEFAULT, any -> true);
    return HostGpus.parse(login().survey(HostGpus.script(afresh), HostGpus.arguments(tools)));
  }

  @Override
  public synchronized void receive(
      CudaProject project, Configured settings, Consumer<String> notices) throws CudaException {
    if (!received.contains(project)) {
      if (host.usesSlurm() && program("srun").isEmpty()) {
        throw new CudaException(
            "No srun was found"
                + where()
                + ". Load Slurm in the host's set-up line, or switch Slurm off for it.");
      }
      transfer = transfer(project);
      transfer.send(Parcel.of(project, settings, local), notices);
      received.add(project);
    }
  }

  @Override
  public List<Path> unfetched(CudaProject project) throws CudaException {
    return List.copyOf(transfer(project).tables().written());
  }

  @Override
  public void fetch(CudaProject project, Consumer<String> notices) throws CudaException {
    transfer(project).fetch(notices);
  }

  private Transfer transfer(CudaProject project) throws CudaException {
    Path rsync =
        program("rsync")
            .orElseThrow(
                () ->
                    new CudaException(
                        "No rsync was found"
                            + where()
                            + ", and it is needed to copy files: ask its administrator to install it."));
    return new Transfer(login(), rsync, project.folder());
  }

  @Override
  public synchronized Plan reach(Plan plan, Role role) throws CudaException {
    if (transfer != null && role != Role.TOOL && role != Role.BESIDE_DEBUGGER) {
      transfer.tables().beforeRun();
    }
    return login().reach(plan, role);
  }

  @Override
  public int confirm(int status) throws CudaException {
    if (status == SSH_FAILED) {
      login().agent().run(":");
    }
    return status;
  }

  @Override
  public Outcome ask(Plan plan, Duration limit) throws CudaException {
    Outcome outcome = Outcome.of(reach(plan, Role.TOOL), local, limit);
    confirm(outcome.status());
    return outcome;
  }

  @Override
  public void close() {
    closed = true;
    Agent started = agent;
    if (started != null) {
      started.close();
    }
  }
}
