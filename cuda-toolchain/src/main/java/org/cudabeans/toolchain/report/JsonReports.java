package org.cudabeans.toolchain.report;

import com.google.gson.GsonBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.device.Device;
import org.cudabeans.toolchain.device.DeviceOverview;
import org.cudabeans.toolchain.device.GpuReport;
import org.cudabeans.toolchain.site.Site;
import org.cudabeans.toolchain.toolkit.HostCompiler;
import org.cudabeans.toolchain.toolkit.ListedCollection;
import org.cudabeans.toolchain.toolkit.ToolCollection;
import org.cudabeans.toolchain.toolkit.Toolkit;
import org.jspecify.annotations.Nullable;

/** Tool collections and devices for scripts to read. What is unknown is null. */
public final class JsonReports {
  private JsonReports() {}

  public static String toolkits(List<ListedCollection> collections, Site site)
      throws CudaException {
    List<Map<String, @Nullable Object>> rows = new ArrayList<>();
    for (ListedCollection collection : collections) {
      rows.add(toolkit(collection, site));
    }
    return json(rows);
  }

  private static Map<String, @Nullable Object> toolkit(ListedCollection collection, Site site)
      throws CudaException {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    Optional<Toolkit> toolkit = collection.toolkit();
    Optional<HostCompiler> compiler = collection.tools().map(ToolCollection::hostCompiler);
    fields.put("name", collection.name());
    fields.put("default", collection.isDefault());
    fields.put("usable", collection.tools().isPresent());
    fields.put("problem", text(collection.problem()));
    fields.put("release", text(toolkit.map(Toolkit::release)));
    fields.put("nvcc", collection.nvcc().toString());
    fields.put("root", text(toolkit.map(Toolkit::root)));
    fields.put(
        "includeFolders",
        toolkit.stream()
            .flatMap(known -> known.includeFolders().stream())
            .map(Path::toString)
            .toList());
    Map<Integer, String> libraries = new TreeMap<>();
    toolkit.ifPresent(
        known ->
            known
                .libraryFolders()
                .forEach((bits, folder) -> libraries.put(bits, folder.toString())));
    fields.put("libraryFolders", libraries);
    fields.put("architectures", toolkit.map(Toolkit::architectures).orElse(List.of()));
    fields.put("hostCompiler", text(compiler.map(HostCompiler::path)));
    fields.put("hostCompilerVersion", text(compiler.map(HostCompiler::version)));
    fields.put("make", text(site.program("make")));
    fields.put("gdb", text(site.program("gdb")));
    fields.put(
        "cudaGdb",
        text(
            toolkit.isPresent()
                ? site.program("cuda-gdb", toolkit.get().binFolder())
                : Optional.empty()));
    return fields;
  }

  public static String devices(DeviceOverview overview) {
    Optional<GpuReport.Found> found =
        Optional.of(overview.report())
            .filter(GpuReport.Found.class::isInstance)
            .map(GpuReport.Found.class::cast);
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("problem", text(overview.trouble()));
    fields.put("driverCudaVersion", text(found.map(GpuReport.Found::driver)));
    fields.put(
        "driverVersion",
        text(found.map(GpuReport.Found::driverVersion).filter(version -> !version.isEmpty())));
    fields.put("devices", overview.sheets().stream().map(sheet -> device(sheet.device())).toList());
    return json(fields);
  }

  private static Map<String, @Nullable Object> device(Device device) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("name", device.name());
    fields.put("emulated", device.isEmulated());
    fields.put("ordinal", device.ordinal());
    fields.put("uuid", device.isEmulated() ? null : device.uuid());
    fields.put("computeCapability", device.architecture() / 10 + "." + device.architecture() % 10);
    fields.put("totalMemory", device.totalMemory());
    fields.put(
        "freeMemory", device.freeMemory().isPresent() ? device.freeMemory().getAsLong() : null);
    fields.put("attributes", device.attributes());
    return fields;
  }

  private static @Nullable String text(Optional<?> value) {
    return value.map(Object::toString).orElse(null);
  }

  private static String json(Object value) {
    return new GsonBuilder()
        .setPrettyPrinting()
        .serializeNulls()
        .disableHtmlEscaping()
        .create()
        .toJson(value);
  }
}
