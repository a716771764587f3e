package org.cudabeans.toolchain.report;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.toolkit.ListedCollection;

/** The parts of a tool collection as labels and values, for the options page and the terminal. */
public final class CollectionSheet {
  private static final String NOT_FOUND = "not found";

  private CollectionSheet() {}

  /** Looks at the disk. */
  public static Map<String, String> of(ListedCollection collection, Machine machine) {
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
    collection
        .tools()
        .ifPresent(
            tools -> {
              rows.put(
                  "Host compiler",
                  tools.hostCompiler().path() + " (" + tools.hostCompiler().displayName() + ")");
              rows.put("make", machine.program("make").map(Path::toString).orElse(NOT_FOUND));
              rows.put("gdb", machine.program("gdb").map(Path::toString).orElse(NOT_FOUND));
              rows.put("cuda-gdb", tools.cudaGdb(machine).map(Path::toString).orElse(NOT_FOUND));
            });
    return rows;
  }
}
