package org.cudabeans.cli;

import java.util.concurrent.Callable;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.device.DeviceOverview;
import org.cudabeans.toolchain.report.JsonReports;
import org.cudabeans.toolchain.site.Site;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Prints the properties of every GPU and of the emulated device.")
final class DevicesCommand implements Callable<Integer> {
  @Option(names = "--json", description = "Print JSON.")
  boolean json;

  @Mixin HostOption host = new HostOption();

  @Override
  public Integer call() throws CudaException {
    try (Site site = host.site()) {
      DeviceOverview overview = site.inspectDevices();
      System.out.print(json ? JsonReports.devices(overview) + "\n" : overview.text());
    }
    return 0;
  }
}
