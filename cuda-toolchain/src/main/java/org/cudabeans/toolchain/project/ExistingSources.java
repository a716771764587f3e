package org.cudabeans.toolchain.project;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;

/** What the wizard for existing sources proposes. Reads the folder and runs nothing. */
public final class ExistingSources {
  private static final Pattern OUTPUT_FLAG =
      Pattern.compile("\\s-o\\s*([\\w./+-]++)(?<!\\.o)(?:\\s|$)");

  /** The settings that the wizard shows, in its order. */
  public static final List<Setting> FIELDS =
      List.of(
          Setting.BUILD_FOLDER, Setting.BUILD_COMMAND, Setting.CLEAN_COMMAND, Setting.BUILD_RESULT);

  private ExistingSources() {}

  /** A value for each of {@link #FIELDS}; an empty one is left to CudaBeans or to the build. */
  public static Map<Setting, String> propose(Path folder) {
    ProjectKind kind = ProjectKind.of(folder);
    List<String> values =
        switch (kind) {
          case GENERATED, MAKE, CLASSIC_SDK ->
              List.of(
                  ".", "make", "make clean", kind == ProjectKind.MAKE ? makeResult(folder) : "");
          case CMAKE ->
              List.of(
                  ".",
                  "cmake -B build && cmake --build build",
                  "cmake --build build --target clean",
                  "");
          case SOURCES -> List.of(".", "", "", "");
        };
    Map<Setting, String> proposal = new EnumMap<>(Setting.class);
    for (int i = 0; i < FIELDS.size(); i++) {
      proposal.put(FIELDS.get(i), values.get(i));
    }
    return proposal;
  }

  private static String makeResult(Path folder) {
    MakefileText makefile = MakefileText.read(ProjectFiles.makefile(folder).orElseThrow());
    Stream<String> named =
        Stream.of("TARGET", "EXECUTABLE", "EXE", "BIN", "PROGRAM")
            .flatMap(name -> makefile.words(name).stream());
    Stream<String> linked =
        makefile.lines().stream()
            .flatMap(line -> OUTPUT_FLAG.matcher(line.text()).results())
            .map(found -> found.group(1));
    Stream<String> ruled =
        makefile.lines().stream()
            .map(line -> line.text().split(":", 2))
            .filter(parts -> parts.length == 2 && parts[1].matches("[^=]*(\\.o|\\.cu|OBJ).*"))
            .map(parts -> parts[0].strip())
            .filter(target -> target.matches("[\\w/+-]+") && !target.equals("all"));
    return Stream.of(named, linked, ruled)
        .flatMap(names -> names)
        .filter(name -> !name.contains("$"))
        .findFirst()
        .orElse("");
  }

  /**
   * Makes the folder a project. Only values that differ from the proposal are stored, so the rest
   * keeps following the project's files, with separate builds for each configuration where it can.
   */
  public static CudaProject.InFolder adopt(Path folder, Map<Setting, String> values)
      throws CudaException {
    if (!Files.isDirectory(folder)) {
      throw new CudaException(folder + " is not a folder.");
    }
    CudaProject.InFolder project = new CudaProject.InFolder(folder);
    Map<Setting, String> proposal = propose(folder);
    project.settings().create();
    boolean edited =
        Stream.of(Setting.BUILD_FOLDER, Setting.BUILD_COMMAND)
            .anyMatch(field -> !values.getOrDefault(field, "").strip().equals(proposal.get(field)));
    for (Setting field : FIELDS) {
      String value = values.getOrDefault(field, "").strip();
      boolean command = field == Setting.BUILD_COMMAND || field == Setting.CLEAN_COMMAND;
      if (!value.equals(proposal.get(field)) || (edited && command && !value.startsWith("make"))) {
        project.settings().store(field, Optional.empty(), value);
      }
    }
    return project;
  }
}
