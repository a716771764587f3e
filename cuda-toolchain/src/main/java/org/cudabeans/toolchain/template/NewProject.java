package org.cudabeans.toolchain.template;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Resources;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.store.Folders;
import org.cudabeans.toolchain.toolkit.NvccPaths;

/** Creates a project from a template. Every method touches the disk. */
public final class NewProject {
  private static final int MAX_NAME_BYTES = 200;

  private NewProject() {}

  /** Why a project of this name cannot be made in {@code location}, both as a user typed them. */
  public static Optional<String> problem(String location, String name) {
    if (name.isBlank()) {
      return Optional.of("Give the project a name.");
    }
    if (name.contains("/") || name.contains("\\") || name.strip().matches("\\.\\.?")) {
      return Optional.of("The name must be one folder's name, without / or \\.");
    }
    if (location.isBlank()) {
      return Optional.of("Choose a location for the project.");
    }
    try {
      Path folder = folder(location, name);
      return folder.isAbsolute()
          ? problem(folder)
          : Optional.of("The location must be a full path.");
    } catch (InvalidPathException e) {
      return Optional.of("This system cannot make that folder: " + e.getReason() + ".");
    }
  }

  /** The folder meant by what a user typed: outer blanks go, and ~ is the home folder. */
  public static Path folder(String location, String name) {
    String home = Matcher.quoteReplacement(System.getProperty("user.home"));
    return Path.of(location.strip().replaceFirst("^~(?=/|$)", home), name.strip()).normalize();
  }

  /** Why a project cannot be made in {@code folder}, which must be absent or empty. */
  public static Optional<String> problem(Path folder) {
    Optional<String> unbuildable = NvccPaths.folderProblem(folder);
    if (unbuildable.isPresent()) {
      return unbuildable;
    }
    String name = String.valueOf(folder.getFileName());
    if (name.getBytes(StandardCharsets.UTF_8).length > MAX_NAME_BYTES) {
      return Optional.of("The name is too long; the limit is " + MAX_NAME_BYTES + " bytes.");
    }
    Path existing = folder;
    while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    if (!Files.isDirectory(existing)) {
      return Optional.of(existing + " is not a folder.");
    }
    if (!Files.isWritable(existing)) {
      return Optional.of("You have no permission to write in " + existing + ".");
    }
    // A repository that was only just initialised is still empty to its user.
    boolean used = Folders.list(folder, "*").stream().anyMatch(entry -> !entry.endsWith(".git"));
    return used ? Optional.of(folder + " already exists and is not empty.") : Optional.empty();
  }

  public static CudaProject.InFolder create(Path folder, Template template) throws CudaException {
    Map<String, byte[]> files = new LinkedHashMap<>();
    files(folder, template)
        .forEach((name, text) -> files.put(name, text.getBytes(StandardCharsets.UTF_8)));
    return create(folder, files);
  }

  /** Never overwrites; after a failure the files written so far are gone again. */
  public static CudaProject.InFolder create(Path folder, Map<String, byte[]> files)
      throws CudaException {
    Optional<String> problem = problem(folder);
    if (problem.isPresent()) {
      throw new CudaException(problem.get());
    }
    List<Path> written = new ArrayList<>();
    try {
      Folders.create(folder);
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        Folders.create(Folders.parent(folder.resolve(file.getKey())));
        Path created = Files.createFile(folder.resolve(file.getKey()));
        written.add(created);
        Files.write(created, file.getValue());
      }
      CudaProject.InFolder project = new CudaProject.InFolder(folder.toRealPath());
      project.settings().create();
      written.clear();
      return project;
    } catch (IOException e) {
      throw new CudaException("Cannot create " + folder, e);
    } finally {
      written.forEach(file -> file.toFile().delete());
    }
  }

  private static Map<String, String> files(Path folder, Template template) {
    Map<String, String> files = new LinkedHashMap<>();
    files.put(
        "Makefile",
        resource("Makefile")
            .replace("@EXECUTABLE@", executableName(String.valueOf(folder.getFileName()))));
    files.put("common.mk", resource("common.mk"));
    files.put(".gitignore", resource("gitignore"));
    files.put("cuda_check.h", resource("cuda_check.h"));
    for (String source : template.sources()) {
      files.put(source, resource(template.id() + "/" + source));
    }
    return files;
  }

  /** Keeps only what means nothing to make or a shell. */
  public static String executableName(String text) {
    String name =
        text.replaceAll("[^\\p{L}\\p{M}\\p{N}_.+-]+", "-").replaceAll("^[-.]+|[-.]+$", "");
    return name.isEmpty() ? "program" : name;
  }

  /** One of the files that projects are made of, such as common.mk. */
  public static String resource(String name) {
    return Resources.text(NewProject.class, name);
  }
}
