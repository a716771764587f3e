package org.cudabeans.toolchain.report;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.site.Site;
import org.cudabeans.toolchain.toolkit.ListedCollection;
import org.cudabeans.toolchain.toolkit.ToolCollection;

/** The parts of a tool collection as labels and values, for the options page and the terminal. */
public final class CollectionSheet {
  private static final String NOT_FOUND = "not found";

  private CollectionSheet() {}

  /** Looks at the disk. */
  public static Map<String, String> of(ListedCollection collection, Site site)
      throws CudaException {
    Map<String, String> rows = new LinkedHashMap<>();
    rows.put("nvcc", collection.nvcc().toString());
    collection
        .toolkit()
        .ifPresent(
            toolkit -> {
              rows.put("Release", toolkit.release().toString());
              rows.put(
                  "Headers",
                  toolkit.includeFolders().stream()
                      .findFirst()
                      .map(Path::toString)
                      .orElse(NOT_FOUND));
              toolkit
                  .libraryFolders()
                  .forEach((bits, folder) -> rows.put(bits + "-bit libraries", folder.toString()));
              List<Integer> known = toolkit.architectures();
              if (!known.isEmpty()) {
                rows.put(
                    "Architectures",
                    "sm_" + known.get(0) + " to sm_" + known.get(known.size() - 1));
              }
            });
    if (collection.tools().isPresent()) {
      ToolCollection tools = collection.tools().get();
      rows.put(
          "Host compiler",
          tools.hostCompiler().path() + " (" + tools.hostCompiler().displayName() + ")");
      rows.put("make", site.program("make").map(Path::toString).orElse(NOT_FOUND));
      rows.put("gdb", site.program("gdb").map(Path::toString).orElse(NOT_FOUND));
      rows.put(
          "cuda-gdb",
          site.program("cuda-gdb", tools.toolkit().binFolder())
              .map(Path::toString)
              .orElse(NOT_FOUND));
    }
    return rows;
  }

  /** All of them, one after another. */
  public static String text(List<ListedCollection> all, Site site) throws CudaException {
    StringJoiner texts = new StringJoiner("\n");
    for (ListedCollection collection : all) {
      StringBuilder text =
          new StringBuilder(collection.name())
              .append(collection.isDefault() ? " (default)\n" : "\n");
      Map<String, String> rows = of(collection, site);
      collection.problem().ifPresent(problem -> rows.put("Cannot build", problem));
      rows.forEach((label, value) -> text.append("  %-18s%s\n".formatted(label, value)));
      texts.add(text);
    }
    return texts.toString();
  }
}
