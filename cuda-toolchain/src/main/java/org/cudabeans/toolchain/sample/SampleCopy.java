package org.cudabeans.toolchain.sample;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Resources;
import org.cudabeans.toolchain.project.ClassicSdk;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.MakefileText;
import org.cudabeans.toolchain.project.ProjectFiles;
import org.cudabeans.toolchain.project.ProjectKind;
import org.cudabeans.toolchain.project.SourceText;
import org.cudabeans.toolchain.shadow.ShadowToolkits;
import org.cudabeans.toolchain.store.Folders;
import org.cudabeans.toolchain.template.NewProject;

/** Copies a sample, with what it uses from outside its folder, into a project of another name. */
public final class SampleCopy {
  private static final Pattern OUTSIDE =
      Pattern.compile("(?:\\.\\./){2,4}((?:Common|cmake|bin)\\b[\\w./-]*)");
  private static final Pattern ARCHITECTURE_LIST =
      Pattern.compile("(?m)^(\\s*SMS \\?= |\\s*set\\(CMAKE_CUDA_ARCHITECTURES )(\\d[\\d ]*)");
  private static final String NOT_SOURCE =
      "(?i).*\\.(o|a|sln|vcproj|vcxproj)|doc|obj|build|\\..*|NsightEclipse\\.xml";

  private final Sample sample;
  private final String name;
  private final List<Integer> architectures;
  private final Map<String, Path> copies = new TreeMap<>();
  private final Map<String, byte[]> written = new TreeMap<>();

  private SampleCopy(Sample sample, String name, List<Integer> architectures) {
    this.sample = sample;
    this.name = name;
    this.architectures = architectures;
  }

  /**
   * Never overwrites, and changes nothing in the sample's own tree.
   *
   * @param architectures those that the user's toolkit knows, or none to keep the sample's list
   */
  public static CudaProject.InFolder create(Sample sample, Path folder, List<Integer> architectures)
      throws CudaException {
    if (!ProjectKind.hasBuildFile(sample.folder())) {
      throw new CudaException(
          sample.folder() + " is not a sample: it has no Makefile or CMakeLists.txt.");
    }
    SampleCopy copy =
        new SampleCopy(
            sample, NewProject.executableName(String.valueOf(folder.getFileName())), architectures);
    try {
      copy.addFolder(sample.folder(), "");
      Optional<ClassicSdk> sdk = ClassicSdk.of(sample.folder());
      if (sdk.isPresent()) {
        copy.adoptClassic(sdk.get());
      } else {
        copy.adoptModern();
      }
      for (Map.Entry<String, Path> file : copy.copies.entrySet()) {
        if (!copy.written.containsKey(file.getKey())) {
          copy.written.put(file.getKey(), Files.readAllBytes(file.getValue()));
        }
      }
    } catch (IOException e) {
      throw new CudaException("Cannot read the sample in " + sample.folder(), e);
    }
    return NewProject.create(folder, copy.written);
  }

  private void addFolder(Path folder, String prefix) {
    for (Path entry : Folders.list(folder, "*")) {
      String entryName = entry.getFileName().toString();
      if (entryName.matches(NOT_SOURCE) || ProjectFiles.start(entry, 4).equals("\177ELF")) {
        continue;
      }
      if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
        addFolder(entry, prefix + entryName + "/");
      } else if (Files.isRegularFile(entry)) {
        copies.put(prefix + entryName, entry);
      }
    }
  }

  /** cuda-samples: the sample keeps its build file, with every path bent into the project. */
  private void adoptModern() throws IOException {
    Path root =
        Stream.iterate(sample.folder(), Folders::parent)
            .limit(6)
            .filter(folder -> Files.isDirectory(folder.resolve("Common")))
            .findFirst()
            .orElse(sample.folder());
    for (String file : List.copyOf(copies.keySet())) {
      if (!file.matches("Makefile|CMakeLists\\.txt|.*\\.mk")) {
        continue;
      }
      // Latin-1 gives back every byte as it was.
      String text = Files.readString(sample.folder().resolve(file), StandardCharsets.ISO_8859_1);
      for (String outside :
          OUTSIDE
              .matcher(text)
              .results()
              .map(found -> found.group(1))
              .filter(path -> !path.contains(".."))
              .toList()) {
        if (outside.startsWith("cmake") && Files.isDirectory(root.resolve(outside))) {
          addFolder(root.resolve(outside), outside + "/");
        } else if (!outside.startsWith("bin") && Files.isRegularFile(root.resolve(outside))) {
          copies.put(outside, root.resolve(outside));
        }
      }
      text = withKnownArchitectures(OUTSIDE.matcher(text).replaceAll("$1"));
      written.put(file, renamed(text, file).getBytes(StandardCharsets.ISO_8859_1));
    }
    addHeaders(
        Map.of("Common", root.resolve("Common"), "Common/UtilNPP", root.resolve("Common/UtilNPP")));
    String sources =
        copies.values().stream()
            .filter(ProjectFiles::isUnit)
            .map(ProjectFiles::text)
            .collect(Collectors.joining());
    for (Path data : Folders.list(root.resolve("Common/data"), "*")) {
      if (sources.contains(data.getFileName().toString())) {
        copies.putIfAbsent("data/" + data.getFileName(), data);
      }
    }
  }

  private String withKnownArchitectures(String text) {
    return ARCHITECTURE_LIST
        .matcher(text)
        .replaceAll(
            list -> {
              String known =
                  Stream.of(list.group(2).split(" +"))
                      .filter(
                          number ->
                              architectures.stream().map(String::valueOf).anyMatch(number::equals))
                      .collect(Collectors.joining(" "));
              return known.isEmpty() ? "$0" : "$1" + known;
            });
  }

  /** The program's name is replaced where it stands alone, not in template.cu or template_cpu.o. */
  private String renamed(String text, String file) {
    boolean cmake = file.equals(ProjectFiles.CMAKE_LISTS);
    Matcher program =
        Pattern.compile(cmake ? "add_executable\\(\\s*([\\w-]+)" : "(?m)^build: *([\\w-]+)")
            .matcher(text);
    if (!program.find()) {
      return text;
    }
    // CMake's target names are ASCII, and it reserves some.
    String ascii = Normalizer.normalize(name, Normalizer.Form.NFD).replaceAll("[^\\w.+-]", "");
    String safe =
        ascii.matches(
                "|all|build|run|clean|clobber|test|testrun|install|help|bin|Common|cmake|data|nbproject")
            ? ascii + "_sample"
            : ascii;
    return text.replaceAll("(?<![\\w.-])" + program.group(1) + "(?![\\w./-])", safe);
  }

  /**
   * The SDK's common.mk is dead and its clean is dangerous, so the copy gets ours, of the same
   * shape.
   */
  private void adoptClassic(ClassicSdk sdk) {
    MakefileText makefile = MakefileText.read(ProjectFiles.makefile(sample.folder()).orElseThrow());
    Map<String, Path> headers =
        Map.of("sdk/inc", sdk.common().resolve("inc"), "sdk/shared", sdk.shared().resolve("inc"));
    List<String> cpp = new ArrayList<>(files(makefile, "CCFILES"));
    if (!makefile.words("OMIT_CUTIL_LIB").contains("1")) {
      addLibrary(sdk.common(), "Makefile", cpp);
    }
    addHeaders(headers);
    if (copies.containsKey("sdk/shared/shrUtils.h")
        && !makefile.words("OMIT_SHRUTIL_LIB").contains("1")) {
      copies.put("sdk/src/shrUtils.cpp", sdk.shared().resolve("src/shrUtils.cpp"));
      copies.put("sdk/src/shr_cmd_arg_reader.cpp", sdk.shared().resolve("src/cmd_arg_reader.cpp"));
      cpp.add("sdk/src/shrUtils.cpp");
      if (!cpp.contains("sdk/src/cmd_arg_reader.cpp")) {
        cpp.add("sdk/src/shr_cmd_arg_reader.cpp");
      }
    }
    List<String> libraries = new ArrayList<>();
    Map.of(
            "USECUFFT",
            "-lcufft",
            "USECUBLAS",
            "-lcublas",
            "USECURAND",
            "-lcurand",
            "USEDRVAPI",
            "-lcuda",
            "USEGLLIB",
            "-lGLEW -lGLU -lGL",
            "USEGLUT",
            "-lglut")
        .forEach(
            (option, flags) ->
                libraries.addAll(
                    makefile.words(option).contains("1") ? List.of(flags) : List.of()));
    Map.of("USEPARAMGL", "Makefile_paramgl", "USERENDERCHECKGL", "Makefile_rendercheckgl")
        .forEach(
            (option, rules) -> {
              if (makefile.words(option).contains("1")) {
                addLibrary(sdk.common(), rules, cpp);
              }
            });
    addHeaders(headers);
    Collections.sort(libraries);
    Collections.sort(cpp);
    String text =
        Resources.text(SampleCopy.class, "Makefile")
            .replace("@CUFILES@", String.join(" ", files(makefile, "CUFILES")))
            .replace("@CCFILES@", String.join(" ", cpp))
            .replace("@CFILES@", String.join(" ", files(makefile, "CFILES")))
            .replace("@LDLIBS@", String.join(" ", libraries))
            .replace("@EXECUTABLE@", name);
    Map.of(
            "Makefile",
            text,
            "common.mk",
            NewProject.resource("common.mk"),
            ".gitignore",
            NewProject.resource("gitignore"),
            "sdk/bridge/classic_runtime.h",
            ShadowToolkits.resource("classic_runtime.h"),
            "sdk/bridge/cufft.h",
            ShadowToolkits.resource("classic_cufft.h"))
        .forEach((file, content) -> written.put(file, content.getBytes(StandardCharsets.UTF_8)));
  }

  /** Also those that the Makefile lists for one architecture, as in CUFILES_sm_11. */
  private static List<String> files(MakefileText makefile, String variable) {
    String prefix = String.join("", makefile.words("SRCDIR"));
    return makefile.assignments().stream()
        .map(MakefileText.Assignment::name)
        .filter(each -> each.matches(variable + "(_sm_\\d+)?"))
        .distinct()
        .flatMap(each -> makefile.words(each).stream())
        .map(file -> file.startsWith(prefix) ? file : prefix + file)
        .distinct()
        .toList();
  }

  private void addLibrary(Path folder, String makefile, List<String> sources) {
    for (String source : files(MakefileText.read(folder.resolve(makefile)), "CCFILES")) {
      String target = "sdk/src/" + Path.of(source).getFileName();
      if (copies.put(target, folder.resolve(source)) == null) {
        sources.add(target);
      }
    }
  }

  /** Follows #include lines into the folders given by their place in the copy. */
  private void addHeaders(Map<String, Path> folders) {
    Deque<Path> pending =
        new ArrayDeque<>(copies.values().stream().filter(ProjectFiles::isSource).toList());
    while (!pending.isEmpty()) {
      Path source = pending.remove();
      for (SourceText.Include include : SourceText.read(source).includes()) {
        folders.forEach(
            (place, folder) ->
                Stream.of(source.resolveSibling(include.name()), folder.resolve(include.name()))
                    .map(Path::normalize)
                    .filter(header -> header.startsWith(folder) && Files.isRegularFile(header))
                    .filter(
                        header ->
                            copies.putIfAbsent(place + "/" + folder.relativize(header), header)
                                == null)
                    .forEach(pending::add));
      }
    }
  }
}
