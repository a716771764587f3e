package org.cudabeans.toolchain.toolkit;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cudabeans.toolchain.host.Machine;

/** A toolkit with the host compiler that it was proven to compile and link with. */
public record ToolCollection(Toolkit toolkit, Path hostCompiler) {
  /** What builds and runs get on top of the user's environment. */
  public Map<String, String> environment(Machine machine) {
    Map<String, String> environment = new HashMap<>();
    environment.put("PATH", machine.prepended("PATH", List.of(toolkit.binFolder())));
    environment.put(
        "LD_LIBRARY_PATH", machine.prepended("LD_LIBRARY_PATH", toolkit.libraryFolders()));
    environment.values().removeIf(String::isEmpty);
    return environment;
  }
}
