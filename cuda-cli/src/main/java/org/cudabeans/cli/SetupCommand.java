package org.cudabeans.cli;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Callable;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.toolkit.ToolkitInstall;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "Installs nvcc if none of release 12 or later is found, and prints its path.")
final class SetupCommand implements Callable<Integer> {
  @Option(names = "--yes", description = "Do not ask. Root and CI are never asked.")
  boolean yes;

  @Override
  public Integer call() throws CudaException, InterruptedException, IOException {
    Workbench workbench = Workbench.shared();
    if (workbench.toolCollections().supportedNvcc().isEmpty()) {
      Terminal.notice("CudaBeans needs nvcc of release 12 or later, and found none.");
      ToolkitInstall install = ToolkitInstall.offer(workbench.machine(), workbench.gpus().report());
      Terminal.notice("It can install " + install.summary() + ".");
      if (!agreed(workbench.machine())) {
        throw new CudaException("Nothing was installed; \"cudabeans setup\" asks again.");
      }
      if (Terminal.execute(install.plans()) != 0) {
        throw new CudaException("The installation failed; its messages are above.");
      }
    }
    System.out.println(
        workbench
            .toolCollections()
            .supportedNvcc()
            .orElseThrow(
                () -> new CudaException("The installation ended, but left no working nvcc.")));
    return 0;
  }

  private boolean agreed(Machine machine) throws IOException {
    if (yes
        || machine.variable("CI").isPresent()
        || System.getProperty("user.name").equals("root")) {
      return true;
    }
    System.err.print("Install now? [Y/n] ");
    String answer =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).readLine();
    return answer != null && answer.strip().matches("(?i)y|yes|");
  }
}
