package org.cudabeans.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.report.CollectionSheet;
import org.cudabeans.toolchain.report.JsonReports;
import org.cudabeans.toolchain.site.Site;
import org.cudabeans.toolchain.toolkit.ListedCollection;
import org.cudabeans.toolchain.toolkit.ToolCollections;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Lists the tool collections, after any changes that the options ask for.")
final class ToolkitsCommand implements Callable<Integer> {
  @Option(names = "--json", description = "Print JSON.")
  boolean json;

  @Option(names = "--rescan", description = "Probe every toolkit again.")
  boolean rescan;

  @Option(names = "--add", paramLabel = "DIR", description = "Add a toolkit's folder or an nvcc.")
  @Nullable Path added;

  @Option(
      names = "--rename",
      arity = "2",
      paramLabel = "NAME NEW",
      hideParamSyntax = true,
      description = "Rename one.")
  List<String> renamed = new ArrayList<>();

  @Option(
      names = "--default",
      paramLabel = "NAME",
      description = "Use this one unless a project names another.")
  @Nullable String preferred;

  @Option(
      names = "--remove",
      paramLabel = "NAME",
      description = "Take one off the list; nothing is uninstalled.")
  @Nullable String removed;

  @Mixin HostOption host = new HostOption();

  @Override
  public Integer call() throws CudaException {
    if (host.name != null
        && (added != null || !renamed.isEmpty() || preferred != null || removed != null)) {
      throw new CudaException(
          "A host's tool collections are not changed from here; its set-up line chooses the default.");
    }
    ToolCollections collections = Workbench.shared().toolCollections();
    change(collections);
    try (Site site = host.site()) {
      List<ListedCollection> all =
          rescan && host.name == null ? collections.rescan() : site.toolCollections();
      if (json) {
        System.out.println(JsonReports.toolkits(all, site));
      } else if (all.isEmpty()) {
        Terminal.notice(
            "No CUDA toolkit was found"
                + site.where()
                + (host.name == null
                    ? "; \"cudabeans setup\" installs one."
                    : "; it may need a set-up line."));
      } else {
        System.out.print(CollectionSheet.text(all, site));
      }
    }
    return 0;
  }

  private void change(ToolCollections collections) throws CudaException {
    if (added != null) {
      collections.add(added);
    }
    for (int i = 0; i < renamed.size(); i += 2) {
      collections.rename(collections.named(renamed.get(i)), renamed.get(i + 1));
    }
    if (preferred != null) {
      collections.setDefault(collections.named(preferred));
    }
    if (removed != null) {
      collections.remove(collections.named(removed));
    }
  }
}
