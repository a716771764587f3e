package org.cudabeans.toolchain.build;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.toolkit.ToolCollection;
import org.cudabeans.toolchain.toolkit.Toolkit;

/**
 * What one build compiles with, and for.
 *
 * @param present such as sm_86, for the GPUs that are there; none means nvcc's default
 * @param chosen what the user wants in place of the build's own architectures, if anything
 */
record Compilers(ToolCollection tools, List<String> present, Optional<List<String>> chosen) {
  Toolkit toolkit() {
    return tools.toolkit();
  }

  List<String> architectures() {
    return chosen.orElse(present);
  }

  /** In English, since messages are read for links and known failures. */
  Map<String, String> environment(Machine machine) {
    Map<String, String> environment = new HashMap<>(toolkit().environment(machine));
    environment.put("LANGUAGE", "en");
    return environment;
  }
}
