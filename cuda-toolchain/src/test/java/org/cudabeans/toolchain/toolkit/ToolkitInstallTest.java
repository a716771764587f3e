package org.cudabeans.toolchain.toolkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Sandbox;
import org.cudabeans.toolchain.device.GpuReport;
import org.cudabeans.toolchain.plan.Plan;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ToolkitInstallTest {
  private static final GpuReport NO_GPU =
      new GpuReport.Unavailable(GpuReport.Reason.NO_GPU, "", "");

  @TempDir Path root;

  private Sandbox distributionWith(String version) throws IOException {
    Sandbox sandbox = new Sandbox(root).withOnly();
    sandbox.script("bin/apt-cache", "echo '  Candidate: " + version + "'");
    return sandbox;
  }

  private static String lastCommand(Sandbox sandbox, GpuReport gpus) throws CudaException {
    List<Plan> plans = ToolkitInstall.offer(sandbox.machine(), gpus).plans();
    return plans.get(plans.size() - 1).commandLine();
  }

  @Test
  void aCondaClientComesFirstAndTheReleaseSuitsTheDriver() throws Exception {
    Sandbox sandbox = distributionWith("12.4.131~12.4.1-2");
    Path conda = sandbox.script("home/miniforge3/bin/conda", "");

    assertThat(lastCommand(sandbox, NO_GPU))
        .startsWith(conda + " create")
        .contains(
            root.resolve("home/.local/share/cudabeans/cuda-13.0").toString(),
            "--override-channels --channel conda-forge");
    assertThat(
            lastCommand(
                sandbox, new GpuReport.Found(new Release(12, 4), "", Optional.empty(), List.of())))
        .contains("cuda-version=12.9");
  }

  @Test
  void thenTheDistributionIfItIsNewEnough() throws Exception {
    assertThat(lastCommand(distributionWith("12.0.140~12.0.1-4build4"), NO_GPU))
        .contains("apt-get", "nvidia-cuda-toolkit");
  }

  @Test
  void withoutATerminalSudoNeedsPkexec() throws Exception {
    Sandbox sandbox = new Sandbox(root).withOnly();
    Plan plan = new Plan(List.of("sudo", "apt-get", "update"), root, Map.of());
    ToolkitInstall install = new ToolkitInstall("", List.of(plan));
    assertThat(install.plansWithoutTerminal(sandbox.machine())).isEmpty();

    Path pkexec = sandbox.script("bin/pkexec", "");
    assertThat(install.plansWithoutTerminal(sandbox.machine()).orElseThrow())
        .extracting(Plan::commandLine)
        .containsExactly(pkexec + " apt-get update");
  }

  @ParameterizedTest
  @ValueSource(strings = {"11.8.89~11.8.0-5", "(none)"})
  void elseTheMessageSaysWhereToGetIt(String version) {
    assertThatThrownBy(() -> lastCommand(distributionWith(version), NO_GPU))
        .hasMessageContaining("developer.nvidia.com/cuda-downloads");
  }
}
