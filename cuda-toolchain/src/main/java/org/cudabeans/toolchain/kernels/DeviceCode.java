package org.cudabeans.toolchain.kernels;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.build.Depfile;
import org.cudabeans.toolchain.commands.ProjectCommands;
import org.cudabeans.toolchain.commands.UnitCommand;
import org.cudabeans.toolchain.diagnostics.Demangler;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.shadow.Shadow;
import org.cudabeans.toolchain.store.CacheKey;
import org.cudabeans.toolchain.store.Folders;
import org.cudabeans.toolchain.store.LocalDisk;
import org.cudabeans.toolchain.toolkit.NvccPaths;
import org.cudabeans.toolchain.toolkit.Toolkit;

/**
 * One source's device code for one architecture, compiled aside with the build's flags. It needs no
 * GPU and is the same whatever the project is built for. Every method may block.
 */
public final class DeviceCode {
  private static final Duration LIMIT = Duration.ofMinutes(15);
  private static final int MAX_CACHED = 500;

  private final Machine machine;
  private final Toolkit toolkit;
  private final Path source;
  private final Path folder;

  private DeviceCode(Machine machine, Toolkit toolkit, Path source, Path folder) {
    this.machine = machine;
    this.toolkit = toolkit;
    this.source = source;
    this.folder = folder;
  }

  /** The .cu files that the build compiles by themselves. */
  public static List<UnitCommand> units(ProjectCommands commands) {
    return commands.compiled().stream()
        .map(commands.units()::get)
        .filter(unit -> unit != null && unit.cuda())
        .toList();
  }

  /** Compiles unless nothing has changed. A failure carries the compiler's first error. */
  public static DeviceCode of(UnitCommand unit, Shadow shadow, int architecture, Machine machine)
      throws CudaException {
    Optional<String> problem =
        NvccPaths.folderProblem(unit.file())
            .or(() -> NvccPaths.sourceProblem(unit.file().getFileName()));
    if (problem.isPresent()) {
      throw new CudaException(problem.get());
    }
    Path all = machine.cacheFolder().resolve("device-code");
    Path folder = all.resolve(new CacheKey().add(unit).add(shadow.root()).add(architecture).name());
    DeviceCode code = new DeviceCode(machine, shadow.tools().toolkit(), unit.file(), folder);
    try {
      Path started = folder.resolve("started");
      if (!Files.exists(started)
          || !Depfile.isUnchangedSince(
              new LocalDisk(),
              folder.resolve("dependencies.d"),
              Folders.parent(unit.file()),
              Files.getLastModifiedTime(started))) {
        code.compile(unit, shadow, architecture);
        Folders.keepNewest(all, MAX_CACHED);
      }
    } catch (IOException e) {
      throw new CudaException("Cannot use the cache in " + folder, e);
    }
    return code;
  }

  private void compile(UnitCommand unit, Shadow shadow, int architecture)
      throws CudaException, IOException {
    Path draft = Files.createTempDirectory(Folders.create(machine.cacheFolder()), "device-code");
    try {
      Files.createFile(draft.resolve("started"));
      List<String> command =
          new ArrayList<>(
              List.of(
                  shadow.nvcc().toString(),
                  "-cubin",
                  "-arch=sm_" + architecture,
                  "-lineinfo",
                  "-Xptxas=-v",
                  "-x",
                  "cu",
                  "--keep",
                  "--keep-dir",
                  draft.toString(),
                  "-MD",
                  "-MF",
                  draft.resolve("dependencies.d").toString(),
                  "-o",
                  draft.resolve("code").toString()));
      command.addAll(unit.flags());
      command.add("./" + source.getFileName());
      Map<String, String> environment = new HashMap<>(shadow.environment(machine));
      environment.put("LANGUAGE", "en");
      Outcome outcome =
          Outcome.of(new Plan(command, Folders.parent(source), environment), machine, LIMIT);
      // CMake's File API does not say that a target is compiled separably.
      if (outcome.output().contains("Unresolved extern function")
          || outcome.output().contains("requires separate compilation")) {
        command.add("-rdc=true");
        outcome =
            Outcome.of(new Plan(command, Folders.parent(source), environment), machine, LIMIT);
      }
      if (!outcome.succeeded()) {
        String first =
            outcome
                .output()
                .lines()
                .filter(line -> line.matches(".*(error|fatal).*"))
                .findFirst()
                .orElse(outcome.output().strip());
        throw new CudaException(
            source.getFileName() + " does not compile for sm_" + architecture + ": " + first);
      }
      Files.writeString(draft.resolve("log"), outcome.output());
      Files.move(Folders.list(draft, "*.ptx").get(0), draft.resolve("ptx"));
      Folders.create(folder);
      // The stamp goes last, so a kill half way leaves an entry that is compiled again.
      Files.deleteIfExists(folder.resolve("started"));
      for (String name : List.of("ptx", "code", "log", "dependencies.d", "started")) {
        Files.move(draft.resolve(name), folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
      }
    } finally {
      Folders.delete(draft);
    }
  }

  public List<Kernel> kernels() throws CudaException {
    return KernelReport.read(read("log"), read("ptx"), source, new Demangler(machine));
  }

  public Listing ptx() throws CudaException {
    return Listing.ofPtx(read("ptx"), realSource());
  }

  /** Whether {@link #sass} can work. cuobjdump only calls nvdisasm, so that is the one needed. */
  public boolean hasDisassembler() {
    return disassembler().isPresent();
  }

  public Listing sass() throws CudaException {
    Path disassembler =
        disassembler()
            .orElseThrow(
                () ->
                    new CudaException(
                        "SASS needs nvdisasm, which this toolkit lacks: install the package cuda-nvdisasm."));
    Plan plan =
        new Plan(
            List.of(disassembler.toString(), "--print-code", "--print-line-info-inline", "code"),
            folder,
            Map.of());
    Outcome outcome = Outcome.of(plan, machine, LIMIT);
    if (!outcome.succeeded()) {
      throw new CudaException("nvdisasm failed: " + outcome.output().strip());
    }
    return Listing.ofSass(outcome.output(), realSource());
  }

  private Optional<Path> disassembler() {
    return machine
        .program("nvdisasm", List.of(toolkit.binFolder()))
        .or(() -> machine.program("nvdisasm"));
  }

  private Path realSource() throws CudaException {
    try {
      return Folders.parent(source).toRealPath().resolve(source.getFileName());
    } catch (IOException e) {
      throw new CudaException("Cannot read " + source, e);
    }
  }

  private String read(String name) throws CudaException {
    try {
      return new String(Files.readAllBytes(folder.resolve(name)), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new CudaException("Cannot use the cache in " + folder, e);
    }
  }
}
