package org.cudabeans.support.hosts;

import java.awt.EventQueue;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.remote.Host;
import org.netbeans.api.options.OptionsDisplayer;
import org.openide.awt.StatusDisplayer;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;

/** The names of the user's hosts, for the event thread. */
public final class KnownHosts {
  static final RequestProcessor DISK = new RequestProcessor(KnownHosts.class);
  private static final String OPTIONS_PAGE = "CUDA/Hosts";

  private static volatile List<String> names = List.of();

  private KnownHosts() {}

  /** As they were last read. */
  public static List<String> names() {
    return names;
  }

  /** Reads them again in the background, and then runs {@code next} on the event thread. */
  public static void refresh(Runnable next) {
    DISK.execute(
        () -> {
          try {
            names = Workbench.shared().hosts().all().stream().map(Host::name).toList();
          } catch (CudaException e) {
            StatusDisplayer.getDefault().setStatusText(e.getMessage());
          }
          EventQueue.invokeLater(next);
        });
  }

  @Messages("ThisComputer=This Computer")
  public static String caption(Optional<String> host) {
    return host.orElse(Bundle.ThisComputer());
  }

  /** This machine, and then the hosts. */
  public static List<Optional<String>> places() {
    return Stream.concat(Stream.of(Optional.<String>empty()), names.stream().map(Optional::of))
        .toList();
  }

  public static void edit() {
    OptionsDisplayer.getDefault().open(OPTIONS_PAGE);
  }
}
