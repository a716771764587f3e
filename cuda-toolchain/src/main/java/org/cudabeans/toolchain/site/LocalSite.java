package org.cudabeans.toolchain.site;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.device.DeviceOverview;
import org.cudabeans.toolchain.device.GpuProbe;
import org.cudabeans.toolchain.device.GpuReport;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.host.PlainCache;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.project.Configured;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.store.Disk;
import org.cudabeans.toolchain.store.LocalDisk;
import org.cudabeans.toolchain.toolkit.ListedCollection;
import org.cudabeans.toolchain.toolkit.ToolChoice;
import org.cudabeans.toolchain.toolkit.ToolCollection;
import org.cudabeans.toolchain.toolkit.ToolCollections;
import org.cudabeans.toolchain.toolkit.Toolkit;

/** This machine. */
public record LocalSite(Machine machine, ToolCollections collections, GpuProbe probe)
    implements Site {
  @Override
  public Optional<String> host() {
    return Optional.empty();
  }

  @Override
  public Disk disk() {
    return new LocalDisk();
  }

  @Override
  public Mirror mirror() {
    return Mirror.SAME;
  }

  @Override
  public Path cacheFolder() throws CudaException {
    return PlainCache.of(machine);
  }

  @Override
  public ToolCollection tools(ToolChoice choice, Predicate<Toolkit> suits) throws CudaException {
    return collections.resolve(choice, suits);
  }

  @Override
  public List<ListedCollection> toolCollections() throws CudaException {
    return collections.list();
  }

  @Override
  public GpuReport gpus() throws CudaException {
    return probe.report();
  }

  @Override
  public DeviceOverview inspectDevices() throws CudaException {
    GpuReport report = probe.inspect();
    return DeviceOverview.of(report, toolkitFor(report, ToolChoice.DEFAULT));
  }

  @Override
  public void receive(CudaProject project, Configured settings, Consumer<String> notices) {}

  @Override
  public List<Path> unfetched(CudaProject project) {
    return List.of();
  }

  @Override
  public void fetch(CudaProject project, Consumer<String> notices) {
    notices.accept("The project runs on this computer, so there is nothing to fetch.");
  }

  @Override
  public Plan reach(Plan plan, Role role) {
    return plan;
  }

  @Override
  public int confirm(int status) {
    return status;
  }

  @Override
  public Outcome ask(Plan plan, Duration limit) throws CudaException {
    return Outcome.of(plan, machine, limit);
  }

  @Override
  public void close() {}
}
