package org.cudabeans.toolchain.shadow;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.toolkit.ToolCollection;

/** A folder in the shape of a toolkit, through which a build is steered without being edited. */
public record Shadow(Path root, ToolCollection tools) {
  public Path nvcc() {
    return root.resolve("bin/nvcc");
  }

  /** Puts {@code command} under the script that keeps a ledger of what it makes. */
  public List<String> inPlace(String key, List<String> command) {
    List<String> wrapped = new ArrayList<>(List.of(root.resolve("build-in-place").toString(), key));
    wrapped.addAll(command);
    return wrapped;
  }

  /** Every way in which builds usually look for a toolkit, pointed here. */
  public Map<String, String> environment(Machine machine) {
    Map<String, String> environment = new HashMap<>(tools.toolkit().environment(machine));
    environment.put("PATH", machine.prepended("PATH", List.of(root.resolve("bin"))));
    environment.put(
        "COMPILER_PATH", machine.prepended("COMPILER_PATH", List.of(root.resolve("binutils"))));
    for (String headers : List.of("C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH")) {
      environment.put(headers, machine.prepended(headers, List.of(root.resolve("include"))));
    }
    for (String name :
        List.of("CUDA_PATH", "CUDA_HOME", "CUDA_ROOT", "CUDA_INSTALL_PATH", "CUDAToolkit_ROOT")) {
      environment.put(name, root.toString());
    }
    environment.put("CUDACXX", nvcc().toString());
    environment.put("NVCC", nvcc().toString());
    return environment;
  }
}
