package org.cudabeans.toolchain.remote;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.project.BuildProducts;
import org.cudabeans.toolchain.project.ClassicSdk;
import org.cudabeans.toolchain.project.Configured;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.ProjectFiles;
import org.cudabeans.toolchain.project.Setting;
import org.cudabeans.toolchain.project.SourceText;
import org.cudabeans.toolchain.store.Folders;

/** Decides which local files a build on a host gets. */
final class Parcel {
  private static final int MAX_ENTRIES = 200_000;

  /** A larger project says in its build files what it takes from outside. */
  private static final int MAX_SOURCES_READ = 500;

  private static final Set<String> NEVER_SENT = Set.of(".git", ".hg", ".svn", "nbproject");
  private static final Pattern OUTSIDE = Pattern.compile("(?:\\.\\./)++\\w[\\w./+-]*+");

  private final Map<Path, String> stamps = new TreeMap<>();
  private final Machine machine;

  private Parcel(Machine machine) {
    this.machine = machine;
  }

  /** The files and folders, each with its {@link Stamps stamp}. */
  static Map<Path, String> of(CudaProject project, Configured settings, Machine machine)
      throws CudaException {
    Parcel parcel = new Parcel(machine);
    parcel.add(project.folder());
    if (project instanceof CudaProject.SingleFile single) {
      parcel.add(single.file());
    } else {
      parcel.addTree(project.folder());
      parcel.addNamedByBuild(project.folder(), settings);
    }
    parcel.addIncluded();
    for (Path file : parcel.stamps.keySet()) {
      if (file.toString().contains("\n")) {
        throw new CudaException(
            "The name of "
                + file
                + " has a line break, so it cannot be sent; rename it, or name it in .gitignore.");
      }
    }
    return parcel.stamps;
  }

  /** What version control and CudaBeans keep in a project goes in neither direction. */
  static boolean mayTravel(Path relative) {
    return StreamSupport.stream(relative.spliterator(), false)
        .noneMatch(name -> NEVER_SENT.contains(name.toString()));
  }

  private boolean add(Path entry) {
    return Stamps.of(entry).filter(stamp -> stamps.put(entry, stamp) == null).isPresent();
  }

  /** Links are followed, so that nothing on the host leads out of our folder. */
  private void addTree(Path root) throws CudaException {
    Set<Path> ignored = IgnoredFiles.in(root, machine);
    try {
      Files.walkFileTree(
          root,
          Set.of(FileVisitOption.FOLLOW_LINKS),
          Integer.MAX_VALUE,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
              if (!mayTravel(root.relativize(folder))) {
                return FileVisitResult.SKIP_SUBTREE;
              }
              // Even one that goes empty: many a Makefile expects its output folder to be there.
              add(folder);
              boolean skipped =
                  !folder.equals(root) && (ignored.contains(folder) || isBuildFolder(folder));
              return skipped ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              if (attributes.isRegularFile()
                  && !ignored.contains(file)
                  && mayTravel(file.getFileName())
                  && !BuildProducts.isFile(file)
                  && !isDependencyList(file)) {
                add(file);
              }
              return stamps.size() > MAX_ENTRIES
                  ? FileVisitResult.TERMINATE
                  : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure)
                throws IOException {
              if (failure instanceof FileSystemLoopException) {
                return FileVisitResult.CONTINUE;
              }
              throw failure;
            }
          });
    } catch (IOException e) {
      throw new CudaException("Cannot read all of " + root, e);
    }
    if (stamps.size() > MAX_ENTRIES) {
      throw new CudaException(
          root
              + " holds more than "
              + MAX_ENTRIES
              + " files; name those that the host does not need in .gitignore.");
    }
  }

  /** A bin folder may hold scripts that the build needs, so that is judged file by file. */
  private static boolean isBuildFolder(Path folder) {
    return BuildProducts.isFolder(folder) && !folder.endsWith("bin");
  }

  /** It names this machine's headers. */
  private static boolean isDependencyList(Path file) {
    return ProjectFiles.extension(file).equals("d")
        && ProjectFiles.start(file, 1000).matches("(?s)[^\\n]*\\.o ?:.*");
  }

  /** From folders outside the project only sources and build files are taken. */
  private void addNamedByBuild(Path project, Configured settings) throws CudaException {
    Optional<ClassicSdk> sdk = ClassicSdk.of(project);
    Set<Path> named =
        new TreeSet<>(
            sdk.stream().flatMap(found -> Stream.of(found.common(), found.shared())).toList());
    for (Path buildFile :
        Stream.concat(
                ProjectFiles.makefile(project).stream(),
                Stream.of(project.resolve(ProjectFiles.CMAKE_LISTS)))
            .toList()) {
      OUTSIDE
          .matcher(ProjectFiles.text(buildFile))
          .results()
          .forEach(path -> named.add(project.resolve(path.group()).normalize()));
    }
    named.addAll(relative(project, settings.words(Setting.INCLUDES)));
    for (Path path : named) {
      if (!path.startsWith(project)) {
        add(Files.isDirectory(path) ? path : Folders.parent(path));
        (Files.isDirectory(path)
                ? ProjectFiles.below(path, Parcel::isBuildInput, folder -> false).stream()
                : Stream.of(path).filter(Parcel::isBuildInput))
            .forEach(this::add);
      }
    }
    relative(project, settings.words(Setting.LIBRARIES)).stream()
        .filter(Files::isRegularFile)
        .forEach(this::add);
  }

  /** An absolute path in a setting means the host's own. */
  private static List<Path> relative(Path project, List<String> words) {
    return words.stream()
        .map(word -> word.replaceFirst("^-I", ""))
        .filter(word -> !word.matches("[/~-].*"))
        .map(word -> project.resolve(word).normalize())
        .toList();
  }

  private static boolean isBuildInput(Path file) {
    return ProjectFiles.isSource(file)
        || file.getFileName()
            .toString()
            .matches("(?i).*\\.(mk|cmake)|(GNU)?makefile|CMakeLists.txt");
  }

  private void addIncluded() {
    Deque<Path> pending =
        stamps.keySet().stream()
            .filter(ProjectFiles::isSource)
            .collect(Collectors.toCollection(ArrayDeque::new));
    if (pending.size() > MAX_SOURCES_READ) {
      return;
    }
    while (!pending.isEmpty()) {
      Path source = pending.pop();
      for (SourceText.Include include : SourceText.read(source).includes()) {
        Path header = source.resolveSibling(include.name()).normalize();
        if (include.quoted()
            && !include.name().startsWith("/")
            && Files.isRegularFile(header)
            && add(header)) {
          pending.add(header);
        }
      }
    }
  }
}
