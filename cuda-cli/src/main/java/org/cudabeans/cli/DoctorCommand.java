package org.cudabeans.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.doctor.Check;
import org.cudabeans.toolchain.doctor.Doctor;
import picocli.CommandLine.Command;

@Command(description = "Checks the set-up, from the toolkit to a real launch.")
final class DoctorCommand implements Callable<Integer> {
  @Override
  public Integer call() {
    List<Check> checks = new ArrayList<>();
    Doctor.examine(
        Workbench.shared(),
        check -> {
          checks.add(check);
          System.out.println(check.text());
        });
    return checks.stream().anyMatch(check -> check.status() == Check.Status.FAILED) ? 1 : 0;
  }
}
