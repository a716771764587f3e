package org.cudabeans.toolchain;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.cudabeans.toolchain.build.BuildOptions;
import org.cudabeans.toolchain.build.Planner;
import org.cudabeans.toolchain.build.TargetChoice;
import org.cudabeans.toolchain.device.GpuProbe;
import org.cudabeans.toolchain.device.GpuReport;
import org.cudabeans.toolchain.host.Installation;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.host.Platform;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.Trust;
import org.cudabeans.toolchain.remote.Host;
import org.cudabeans.toolchain.remote.HostSite;
import org.cudabeans.toolchain.remote.Hosts;
import org.cudabeans.toolchain.remote.Prompts;
import org.cudabeans.toolchain.sample.Sample;
import org.cudabeans.toolchain.sample.SampleCopy;
import org.cudabeans.toolchain.shadow.MakeBridge;
import org.cudabeans.toolchain.shadow.ShadowToolkits;
import org.cudabeans.toolchain.site.LocalSite;
import org.cudabeans.toolchain.site.Site;
import org.cudabeans.toolchain.template.NewProject;
import org.cudabeans.toolchain.template.Template;
import org.cudabeans.toolchain.toolkit.ToolChoice;
import org.cudabeans.toolchain.toolkit.ToolCollection;
import org.cudabeans.toolchain.toolkit.ToolCollections;

/**
 * The way into this module, for the IDE and the command line alike. Making one costs nothing; its
 * methods may block on the disk or a process, so none belongs on the event thread. Thread-safe.
 */
public final class Workbench {
  private static final Workbench SHARED = new Workbench(Machine.current(), Installation.current());

  private final Machine machine;
  private final Installation installation;
  private final ToolCollections toolCollections;
  private final GpuProbe gpus;

  public Workbench(Machine machine, Installation installation) {
    this(machine, installation, new ToolCollections(machine), new GpuProbe(machine, installation));
  }

  private Workbench(
      Machine machine, Installation installation, ToolCollections toolCollections, GpuProbe gpus) {
    this.machine = machine;
    this.installation = installation;
    this.toolCollections = toolCollections;
    this.gpus = gpus;
  }

  /** See {@link ToolCollections#withoutProofs}. */
  public Workbench withoutProofs() {
    return new Workbench(machine, installation, toolCollections.withoutProofs(), gpus);
  }

  /** The workbench of this process. */
  public static Workbench shared() {
    return SHARED;
  }

  public Machine machine() {
    return machine;
  }

  public ToolCollections toolCollections() {
    return toolCollections;
  }

  public GpuProbe gpus() {
    return gpus;
  }

  public Trust trust() {
    return new Trust(machine);
  }

  public ShadowToolkits shadowToolkits() {
    return shadowToolkits(here());
  }

  public ShadowToolkits shadowToolkits(Site site) {
    return new ShadowToolkits(site, installation);
  }

  public Hosts hosts() {
    return new Hosts(machine);
  }

  public Site here() {
    return new LocalSite(machine, toolCollections, gpus);
  }

  /**
   * A host, or with none this machine. It connects when it is first used.
   *
   * @param prompts answers ssh's questions; without it ssh asks on the terminal
   */
  public Site site(Optional<String> host, Optional<Prompts> prompts) throws CudaException {
    return host.isPresent() ? site(hosts().named(host.get()), prompts) : here();
  }

  public Site site(Host host, Optional<Prompts> prompts) {
    return new HostSite(machine, host, prompts);
  }

  /** Creates a trusted project. {@link NewProject} checks names beforehand. */
  public CudaProject.InFolder create(Path folder, Template template) throws CudaException {
    return welcome(NewProject.create(folder, template));
  }

  /** Creates a trusted project from a copy of one of NVIDIA's samples. */
  public CudaProject.InFolder create(Path folder, Sample sample) throws CudaException {
    List<Integer> architectures;
    try {
      architectures = toolCollections.resolve(ToolChoice.DEFAULT).toolkit().architectures();
    } catch (CudaException leftToTheBuild) {
      architectures = List.of();
    }
    return welcome(SampleCopy.create(sample, folder, architectures));
  }

  private CudaProject.InFolder welcome(CudaProject.InFolder project) throws CudaException {
    trust().grant(project.folder());
    announceToMake();
    return project;
  }

  /** Lets {@code make emu=1} in a terminal find this installation. */
  public void announceToMake() throws CudaException {
    if (machine.platform() == Platform.LINUX) {
      MakeBridge.install(machine, installation);
    }
  }

  /** A usable GPU, else the emulator. */
  public TargetChoice defaultTarget(ToolChoice tools) throws CudaException {
    GpuReport report = gpus.report();
    return TargetChoice.of(
        report,
        report instanceof GpuReport.Found ? here().toolkitFor(report, tools) : Optional.empty());
  }

  /** Does ahead what a machine's first build and first editor would have to wait for. */
  public void warmUp() {
    try {
      machine.platform().requireBuilds();
      ToolCollection tools = toolCollections.resolve(ToolChoice.DEFAULT);
      shadowToolkits()
          .prepare(tools, defaultTarget(ToolChoice.DEFAULT).target(), false, notice -> {});
    } catch (CudaException leftToTheBuild) {
      // The build meets the same failure, and can offer the remedy.
    }
  }

  public Planner planner(CudaProject project, BuildOptions options, Consumer<String> notices)
      throws CudaException {
    return new Planner(this, here(), project, options, notices);
  }
}
