package org.cudabeans.toolchain.editor;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.build.BuildOptions;
import org.cudabeans.toolchain.build.CommandSearch;
import org.cudabeans.toolchain.commands.ProjectCommands;
import org.cudabeans.toolchain.commands.UnitCommand;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.host.Resources;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.ProjectFiles;
import org.cudabeans.toolchain.store.AtomicFiles;
import org.cudabeans.toolchain.store.CacheKey;
import org.cudabeans.toolchain.store.Folders;
import org.cudabeans.toolchain.toolkit.ToolCollection;

/** Writes the compile_commands.json that clangd reads, in the cache and never in a project. */
public final class CompileDatabase {
  private static final String FILE = "compile_commands.json";
  private static final int MAX_LOOSE_FILES = 300;
  private static final int MAX_DATABASES = 100;
  private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();
  private static final Object LOOSE = new Object();

  private final Workbench workbench;
  private final Machine machine;

  public CompileDatabase(Workbench workbench) {
    this.workbench = workbench;
    machine = workbench.machine();
  }

  /** Known without any work, so that a server can be started before the database is there. */
  public Path folder(CudaProject project) {
    return project instanceof CudaProject.SingleFile
        ? looseFolder()
        : databases().resolve(new CacheKey().add(project.folder()).name());
  }

  /** All files outside projects share one database, as they share one server. */
  public Path looseFolder() {
    return machine.cacheFolder().resolve("editor/loose");
  }

  /** Blocks. An unchanged database is not touched; clangd notices a changed one within seconds. */
  public ProjectCommands update(CudaProject project, BuildOptions options) throws CudaException {
    ProjectCommands commands = CommandSearch.find(workbench, project, options);
    Path folder = folder(project);
    try {
      ClangFlags flags =
          new ClangFlags(commands.shadow(), shims(), gccFolder(commands.shadow().tools()));
      List<String> entries =
          commands.units().values().stream().map(unit -> entry(unit, flags)).toList();
      if (project instanceof CudaProject.SingleFile single) {
        addLoose(single.file(), entries.get(0));
      } else {
        write(folder, entries);
        Folders.keepNewest(databases(), MAX_DATABASES);
      }
    } catch (IOException e) {
      throw new CudaException("Cannot write " + folder.resolve(FILE), e);
    }
    return commands;
  }

  /** Each file's entry is kept by itself too, so that adding one needs no parser. */
  private void addLoose(Path file, String entry) throws IOException {
    synchronized (LOOSE) {
      Path parts = looseFolder().resolve("entries");
      AtomicFiles.write(parts.resolve(new CacheKey().add(file).name()), entry);
      Folders.keepNewest(parts, MAX_LOOSE_FILES);
      write(
          looseFolder(),
          Folders.list(parts, "[!.]*").stream()
              .map(ProjectFiles::text)
              .filter(text -> !text.isEmpty())
              .toList());
    }
  }

  private static void write(Path folder, List<String> entries) throws IOException {
    AtomicFiles.write(
        folder.resolve(FILE), entries.stream().collect(Collectors.joining(",\n", "[\n", "\n]\n")));
  }

  private static String entry(UnitCommand unit, ClangFlags flags) {
    Map<String, Object> entry =
        new TreeMap<>(
            Map.of(
                "directory",
                Folders.parent(unit.file()).toString(),
                "file",
                unit.file().toString(),
                "arguments",
                flags.arguments(unit)));
    return GSON.toJson(entry);
  }

  private Path shims() throws IOException {
    Path folder = machine.cacheFolder().resolve("editor/shims");
    for (String header : List.of("texture_fetch_functions.h", "curand_mtgp32_kernel.h")) {
      AtomicFiles.write(folder.resolve(header), "");
    }
    AtomicFiles.write(
        folder.resolve("like_nvcc.h"), Resources.text(CompileDatabase.class, "like_nvcc.h"));
    return folder;
  }

  private Optional<Path> gccFolder(ToolCollection tools) throws CudaException {
    Plan ask =
        new Plan(
            List.of(tools.hostCompiler().path().toString(), "-print-libgcc-file-name"),
            machine.systemRoot(),
            Map.of());
    Outcome answer = Outcome.of(ask, machine, Duration.ofSeconds(15));
    return Optional.of(answer.output().strip())
        .filter(file -> answer.succeeded() && file.endsWith("/libgcc.a"))
        .map(file -> Folders.parent(Path.of(file).normalize()));
  }

  private Path databases() {
    return machine.cacheFolder().resolve("editor/projects");
  }
}
