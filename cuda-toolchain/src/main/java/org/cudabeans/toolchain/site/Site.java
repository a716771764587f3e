package org.cudabeans.toolchain.site;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.device.DeviceOverview;
import org.cudabeans.toolchain.device.GpuFit;
import org.cudabeans.toolchain.device.GpuReport;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.project.Configured;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.store.Disk;
import org.cudabeans.toolchain.store.Folders;
import org.cudabeans.toolchain.toolkit.ListedCollection;
import org.cudabeans.toolchain.toolkit.ToolChoice;
import org.cudabeans.toolchain.toolkit.ToolCollection;
import org.cudabeans.toolchain.toolkit.Toolkit;

/**
 * The machine that one job builds and runs on: this one, or a host. Plans are in its terms, and
 * {@link #reach} turns them into what is executed here. Every method but {@link #host} may block.
 */
public interface Site extends AutoCloseable {
  /** What a plan is for, which on a cluster also decides the node that it runs on. */
  enum Role {
    TOOL,
    /** Runs where the GPU is, with its three streams apart. */
    PROGRAM,
    /** The same, for a caller that executes it on a terminal. */
    PROGRAM_ON_TERMINAL,
    /** The same, but it must have a whole terminal. */
    DEBUGGER,
    /** Runs on the machine of a debugger that is running or about to. */
    BESIDE_DEBUGGER
  }

  /** Empty for this machine. */
  Optional<String> host();

  /** For its environment; its programs are found with {@link #program}. */
  Machine machine() throws CudaException;

  Disk disk() throws CudaException;

  Mirror mirror() throws CudaException;

  /** Its path needs no quoting. */
  Path cacheFolder() throws CudaException;

  /** Where {@code choice} leaves it open, a toolkit that {@code suits} is preferred. */
  ToolCollection tools(ToolChoice choice, Predicate<Toolkit> suits) throws CudaException;

  List<ListedCollection> toolCollections() throws CudaException;

  /** The GPUs to build for. */
  GpuReport gpus() throws CudaException;

  /** Asks the driver afresh for all that the GPU Properties window shows. */
  DeviceOverview inspectDevices() throws CudaException;

  /** Brings its copy of the project up to date. */
  void receive(CudaProject project, Configured settings, Consumer<String> notices)
      throws CudaException;

  /** The project's files that runs have written there and that have not been fetched. */
  List<Path> unfetched(CudaProject project) throws CudaException;

  /** Copies those to this machine, and says where each went. */
  void fetch(CudaProject project, Consumer<String> notices) throws CudaException;

  Plan reach(Plan plan, Role role) throws CudaException;

  /** Passes a plan's exit status on, unless it is that of a broken connection. */
  int confirm(int status) throws CudaException;

  /** Executes a short helper plan. */
  Outcome ask(Plan plan, Duration limit) throws CudaException;

  /** Ends what the job has left running on a host. */
  @Override
  void close();

  /** Looks in {@code folders}, and then as a shell would. */
  default Optional<Path> program(String name, Path... folders) throws CudaException {
    Machine machine = machine();
    return disk()
        .firstProgram(
            Stream.concat(Stream.of(folders), machine.paths("PATH").stream())
                .map(folder -> folder.resolve(machine.platform().programFileName(name)))
                .toList());
  }

  /** One of a toolkit's optional programs. */
  default Path requireProgram(Toolkit toolkit, String name, String condaPackage)
      throws CudaException {
    return program(name, toolkit.binFolder(), Folders.parent(toolkit.nvcc()))
        .orElseThrow(
            () ->
                new CudaException(
                    "The toolkit in %s%s has no %s. Install NVIDIA's whole toolkit or conda-forge's %s, or use emu=1, which needs neither."
                        .formatted(toolkit.root(), where(), name, condaPackage)));
  }

  /** Empty where no toolkit works, which a build explains. */
  default Optional<Toolkit> toolkitFor(GpuReport report, ToolChoice choice) {
    try {
      return Optional.of(tools(choice, toolkit -> GpuFit.suits(report, toolkit)).toolkit());
    } catch (CudaException leftToTheBuild) {
      return Optional.empty();
    }
  }

  /** Such as "2 files". */
  static String count(List<Path> files) {
    return files.size() + (files.size() == 1 ? " file" : " files");
  }

  /** For a message: such as " on gpu1", or nothing for this machine. */
  default String where() {
    return host().map(name -> " on " + name).orElse("");
  }
}
