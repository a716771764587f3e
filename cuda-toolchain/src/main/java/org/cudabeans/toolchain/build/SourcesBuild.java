package org.cudabeans.toolchain.build;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.commands.UnitCommand;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.project.ProjectFiles;
import org.cudabeans.toolchain.project.SourcePrograms;
import org.cudabeans.toolchain.store.CacheKey;
import org.cudabeans.toolchain.template.NewProject;
import org.jspecify.annotations.Nullable;

/** Builds a folder that has no build file, with common.mk and a Makefile that stay in the cache. */
final class SourcesBuild implements BuildSystem {
  private static final Pattern UNSAFE_FOR_MAKE =
      Pattern.compile("[\\]\\[$\"`\\\\,#:;%*?=|\\p{Cntrl}]");

  private final BuildRequest request;
  private @Nullable Map<String, SourcePrograms.Program> found;

  SourcesBuild(BuildRequest request) {
    this.request = request;
  }

  @Override
  public List<Plan> build(Compilers compilers) throws CudaException {
    if (found().isEmpty()) {
      throw new CudaException(
          "No source file in "
              + request.folder()
              + " has a main function, and there is no Makefile or CMakeLists.txt.");
    }
    Optional<String> wanted = request.program().filter(found()::containsKey);
    List<Plan> plans = new ArrayList<>();
    for (Map.Entry<String, SourcePrograms.Program> program : found().entrySet()) {
      if (wanted.isEmpty() || wanted.get().equals(program.getKey())) {
        Path makefile = writeMakefile(program.getValue(), output(program.getKey()));
        plans.add(new CommonMkBuild(request).plan(compilers, List.of("-f", makefile.toString())));
      }
    }
    return plans;
  }

  @Override
  public List<UnitCommand> commands(Compilers compilers) throws CudaException {
    return CommandSearch.fromIncludes(request);
  }

  private Path writeMakefile(SourcePrograms.Program program, Path output) throws CudaException {
    String text =
        """
        OUTPUT_ROOT := %s/
        EXECUTABLE := %s
        CUFILES := %s
        CCFILES := %s
        CFILES := %s
        NVCCFLAGS := %s
        LDLIBS := %s
        include $(OUTPUT_ROOT)common.mk
        """
            .formatted(
                output,
                executableName(program),
                files(program, "cu"),
                files(program, "cpp|cc|cxx"),
                files(program, "c"),
                Shell.join(program.flags()).replace("$", "$$").replace("#", "\\#"),
                String.join(" ", program.libraries()));
    request.disk().write(output.resolve("common.mk"), NewProject.resource("common.mk"));
    request.disk().write(output.resolve("Makefile"), text);
    return output.resolve("Makefile");
  }

  /** In common.mk's lists a ? stands for a space. */
  private String files(SourcePrograms.Program program, String extensions) throws CudaException {
    List<String> names = new ArrayList<>();
    for (Path unit : program.units()) {
      String name = request.folder().relativize(unit).toString();
      Matcher unsafe = UNSAFE_FOR_MAKE.matcher(name);
      if (unsafe.find()) {
        throw new CudaException(
            "Rename \""
                + name
                + "\": nvcc and make cannot handle the "
                + unsafe.group()
                + " in it.");
      }
      if (ProjectFiles.extension(unit).matches(extensions)) {
        names.add(name.replace(' ', '?'));
      }
    }
    return String.join(" ", names);
  }

  @Override
  public List<Plan> clean() throws CudaException {
    return List.of(
        new Plan(List.of("rm", "-rf", outputs().toString()), request.buildPlace(), Map.of()));
  }

  @Override
  public Map<String, Path> programs() throws CudaException {
    Map<String, Path> programs = new TreeMap<>();
    for (Map.Entry<String, SourcePrograms.Program> program : found().entrySet()) {
      programs.put(
          program.getKey(),
          output(program.getKey())
              .resolve("bin/linux")
              .resolve(request.options().variant())
              .resolve(executableName(program.getValue())));
    }
    return programs;
  }

  @Override
  public boolean knowsProgramsAhead() {
    return true;
  }

  private static String executableName(SourcePrograms.Program program) {
    return NewProject.executableName(ProjectFiles.stem(program.units().get(0)));
  }

  private Path output(String program) throws CudaException {
    return outputs().resolve(new CacheKey().add(program).name());
  }

  private Path outputs() throws CudaException {
    return request.cacheFolder().resolve("sources-" + request.options().variant());
  }

  private Map<String, SourcePrograms.Program> found() throws CudaException {
    if (found == null) {
      found = SourcePrograms.in(request.folder());
    }
    return found;
  }
}
