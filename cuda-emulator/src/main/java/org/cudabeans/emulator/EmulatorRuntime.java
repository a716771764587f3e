package org.cudabeans.emulator;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.cudabeans.emulator.runtime.ModuleResources;
import org.cudabeans.emulator.runtime.RuntimeFolder;

/** The shared library that stands in for {@code libcudart} in an emulated program. */
public final class EmulatorRuntime {
  private EmulatorRuntime() {}

  /**
   * Returns the library to link with. Its SONAME is this same absolute path, so a program needs no
   * rpath to find it.
   *
   * <p>The first call for a toolkit compiles it, which takes seconds and is announced to {@code
   * progress}. Any number of threads and processes may call at once; an interrupt stops the build.
   */
  public static Path library(RuntimeRequest request, Consumer<String> progress)
      throws EmulatorException {
    return RuntimeFolder.prepare(request, progress);
  }

  /** The scripts that teach gdb about the emulator, by name. The first is the one to load. */
  public static Map<String, String> gdbScripts() {
    Map<String, String> scripts = new LinkedHashMap<>();
    for (String name :
        List.of(
            "cuda",
            "cudabeans_commands",
            "cudabeans_control",
            "cudabeans_filters",
            "cudabeans_session",
            "cudabeans_stacks")) {
      scripts.put(name + ".py", ModuleResources.read("gdb/" + name + ".py"));
    }
    return scripts;
  }
}
