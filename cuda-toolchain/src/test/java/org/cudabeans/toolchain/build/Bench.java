package org.cudabeans.toolchain.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Sandbox;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.project.Configuration;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.ProjectSettings;
import org.cudabeans.toolchain.project.Setting;
import org.cudabeans.toolchain.project.Target;

/** A project that a user brought along, and the actions of the IDE on it. */
final class Bench {
  /** Prints its name, a kernel's result and the device that it ran on. */
  static String program(String name) {
    return """
        #include <cstdio>
        __global__ void square(int *value) { *value *= *value; }
        int main() {
          int *value = nullptr;
          cudaDeviceProp device = {};
          if (cudaGetDeviceProperties(&device, 0) || cudaMallocManaged(&value, 4)) return puts("%s: no device"), 0;
          *value = 7;
          square<<<1, 1>>>(value);
          cudaDeviceSynchronize();
          printf("%s: %%d on %%s\\n", *value, device.name);
        }
        """
        .formatted(name, name);
  }

  static final String EMULATED = "49 on CudaBeans Emulated GPU";

  final Sandbox sandbox;
  final Path folder;
  final List<String> notices = new ArrayList<>();
  private final Workbench workbench;

  Bench(Path root, String projectFolder) {
    sandbox = new Sandbox(root);
    folder = root.resolve(projectFolder);
    workbench = sandbox.workbench();
  }

  Path write(String name, String text) throws IOException {
    return sandbox.write(folder.resolve(name).toString(), text);
  }

  void set(Setting setting, String value) throws CudaException {
    new ProjectSettings(folder).store(setting, Optional.empty(), value);
  }

  Planner planner(Target target, Configuration configuration) throws CudaException {
    return workbench.planner(
        CudaProject.open(folder, folder), new BuildOptions(target, configuration), notices::add);
  }

  Planner planner(Target target) throws CudaException {
    return planner(target, Configuration.RELEASE);
  }

  Outcome tryBuild(Planner planner) throws CudaException {
    Outcome configured = sandbox.run(planner.configure());
    return configured.succeeded() ? sandbox.run(planner.buildToRun()) : configured;
  }

  String build(Planner planner) throws CudaException {
    Outcome built = tryBuild(planner);
    assertThat(built.succeeded()).as(built.output()).isTrue();
    return built.output();
  }

  /** What the program prints after F6, with no refusal where there is no GPU. */
  String run(Planner planner) throws CudaException {
    build(planner);
    return sandbox.run(List.of(planner.run(List.of()))).output();
  }

  String run(Target target) throws CudaException {
    return run(planner(target));
  }

  String shell(String command) throws CudaException {
    return sandbox.output(folder, "sh", "-c", command);
  }
}
