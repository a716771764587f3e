package org.cudabeans.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.report.CollectionSheet;
import org.cudabeans.toolchain.report.JsonReports;
import org.cudabeans.toolchain.toolkit.ListedCollection;
import org.cudabeans.toolchain.toolkit.ToolCollections;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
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

  @Override
  public Integer call() throws CudaException {
    Machine machine = Workbench.shared().machine();
    ToolCollections collections = Workbench.shared().toolCollections();
    change(collections);
    List<ListedCollection> all = rescan ? collections.rescan() : collections.list();
    if (json) {
      System.out.println(JsonReports.toolkits(all, machine));
    } else if (all.isEmpty()) {
      Terminal.notice("No CUDA toolkit was found; \"cudabeans setup\" installs one.");
    } else {
      System.out.print(
          all.stream()
              .map(collection -> text(collection, machine))
              .collect(Collectors.joining("\n")));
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

  private static String text(ListedCollection collection, Machine machine) {
    StringBuilder text =
        new StringBuilder(collection.name()).append(collection.isDefault() ? " (default)\n" : "\n");
    Map<String, String> rows = new LinkedHashMap<>(CollectionSheet.of(collection, machine));
    collection.problem().ifPresent(problem -> rows.put("Cannot build", problem));
    rows.forEach((label, value) -> text.append("  %-18s%s\n".formatted(label, value)));
    return text.toString();
  }
}
