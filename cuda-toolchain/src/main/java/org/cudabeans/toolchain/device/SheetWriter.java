package org.cudabeans.toolchain.device;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cudabeans.toolchain.toolkit.Release;

/** Chooses the labels, units and groups of a {@link DeviceSheet}. */
final class SheetWriter {
  /** 32-bit floating-point lanes of one multiprocessor, by compute capability. */
  private static final Map<Integer, List<Integer>> ARCHITECTURES_BY_CORES =
      Map.of(
          192,
          List.of(30, 32, 35, 37),
          64,
          List.of(60, 70, 72, 75, 80),
          128,
          List.of(50, 52, 53, 61, 62, 86, 87, 89, 90, 100, 101, 103, 110, 120, 121));

  private static final List<String> COMPUTE_MODES =
      List.of(
          "Default (shared among processes)",
          "Exclusive to one thread",
          "Prohibited",
          "Exclusive to one process");
  private static final Pattern YES_OR_NO =
      Pattern.compile(
          ".*_SUPPORTED|CAN_.*|.*_LAUNCH|.*_ACCESS(_.*_(TABLES|HOST))?|TCC_DRIVER|MULTI_GPU_BOARD|UNIFIED_.*");
  private static final Pattern ABBREVIATION =
      Pattern.compile("\\b(gpu|cuda|rdma|vmm|ipc|dma|tcc|kmt|posix|l1|l2|id|v1|nor)\\b");
  private static final String UNKNOWN = "unknown";

  private final Device device;
  private final Set<String> unshown;
  private final List<DeviceSheet.Group> groups = new ArrayList<>();
  private final List<DeviceSheet.Row> rows = new ArrayList<>();

  private SheetWriter(Device device) {
    this.device = device;
    unshown = new LinkedHashSet<>(device.attributes().keySet());
  }

  static DeviceSheet write(Device device, String driver, Optional<Release> runtime) {
    SheetWriter writer = new SheetWriter(device);
    writer.general(driver, runtime);
    writer.processors();
    writer.memory();
    writer.launchLimits();
    writer.features();
    writer.remaining(
        "Textures and surfaces", name -> name.contains("TEX") || name.contains("SURFACE"));
    writer.remaining("Other attributes", name -> true);
    return new DeviceSheet(device, List.copyOf(writer.groups));
  }

  private void general(String driver, Optional<Release> runtime) {
    row("Name", device.name());
    row(
        "Compute capability",
        device.architecture() / 10 + "." + device.architecture() % 10,
        "COMPUTE_CAPABILITY_MAJOR",
        "COMPUTE_CAPABILITY_MINOR");
    row("CUDA driver version", driver);
    row("CUDA runtime version", runtime.map(Release::toString).orElse("no toolkit"));
    if (!device.isEmulated()) {
      row("UUID", device.uuid());
      row(
          "PCI address",
          "%08X:%02X:%02X.0"
              .formatted(
                  device.attribute("PCI_DOMAIN_ID"),
                  device.attribute("PCI_BUS_ID"),
                  device.attribute("PCI_DEVICE_ID")),
          "PCI_DOMAIN_ID",
          "PCI_BUS_ID",
          "PCI_DEVICE_ID");
    }
    int mode = device.attribute("COMPUTE_MODE");
    row(
        "Compute mode",
        mode >= 0 && mode < COMPUTE_MODES.size() ? COMPUTE_MODES.get(mode) : UNKNOWN,
        "COMPUTE_MODE");
    endGroup("General");
  }

  private void processors() {
    count("Multiprocessors", "MULTIPROCESSOR_COUNT");
    if (!device.isEmulated()) {
      Optional<Integer> cores =
          ARCHITECTURES_BY_CORES.entrySet().stream()
              .filter(entry -> entry.getValue().contains(device.architecture()))
              .map(Map.Entry::getKey)
              .findAny();
      row("CUDA cores per multiprocessor", cores.map(String::valueOf).orElse(UNKNOWN));
      row(
          "CUDA cores",
          cores
              .map(each -> String.valueOf(each * device.attribute("MULTIPROCESSOR_COUNT")))
              .orElse(UNKNOWN));
    }
    clock("Maximum clock rate", "CLOCK_RATE");
    count("Warp size", "WARP_SIZE");
    count("Registers per block", "MAX_REGISTERS_PER_BLOCK");
    count("Registers per multiprocessor", "MAX_REGISTERS_PER_MULTIPROCESSOR");
    endGroup("Processors");
  }

  private void memory() {
    row("Global memory", size(device.totalMemory()));
    if (!device.isEmulated()) {
      row(
          "Free memory",
          device.freeMemory().isPresent() ? size(device.freeMemory().getAsLong()) : UNKNOWN);
      // Two transfers in each cycle; the clock is in kHz and the width in bits.
      double bandwidth =
          2e3
              * device.attribute("MEMORY_CLOCK_RATE")
              * device.attribute("GLOBAL_MEMORY_BUS_WIDTH")
              / 8;
      row(
          "Peak memory bandwidth",
          bandwidth > 0 ? String.format(Locale.ROOT, "%.1f GB/s", bandwidth / 1e9) : UNKNOWN);
    }
    clock("Memory clock rate", "MEMORY_CLOCK_RATE");
    row(
        "Memory bus width",
        device.attribute("GLOBAL_MEMORY_BUS_WIDTH") + " bits",
        "GLOBAL_MEMORY_BUS_WIDTH");
    bytes("L2 cache", "L2_CACHE_SIZE");
    bytes("Constant memory", "TOTAL_CONSTANT_MEMORY");
    bytes("Shared memory per block", "MAX_SHARED_MEMORY_PER_BLOCK");
    bytes("Shared memory per block, on request", "MAX_SHARED_MEMORY_PER_BLOCK_OPTIN");
    bytes("Shared memory per multiprocessor", "MAX_SHARED_MEMORY_PER_MULTIPROCESSOR");
    bytes("Maximum memory pitch", "MAX_PITCH");
    bytes("Texture alignment", "TEXTURE_ALIGNMENT");
    flag("ECC enabled", "ECC_ENABLED");
    endGroup("Memory");
  }

  private void launchLimits() {
    count("Threads per block", "MAX_THREADS_PER_BLOCK");
    dimensions("Block size (x, y, z)", "MAX_BLOCK_DIM_");
    dimensions("Grid size (x, y, z)", "MAX_GRID_DIM_");
    count("Threads per multiprocessor", "MAX_THREADS_PER_MULTIPROCESSOR");
    count("Blocks per multiprocessor", "MAX_BLOCKS_PER_MULTIPROCESSOR");
    flag("Time limit on kernels", "KERNEL_EXEC_TIMEOUT");
    endGroup("Launch limits");
  }

  private void features() {
    flag("Concurrent copy and kernel execution", "GPU_OVERLAP");
    count("Copy engines", "ASYNC_ENGINE_COUNT");
    flag("Concurrent kernels", "CONCURRENT_KERNELS");
    flag("Integrated, sharing host memory", "INTEGRATED");
    flag("Maps page-locked host memory", "CAN_MAP_HOST_MEMORY");
    flag("Unified addressing", "UNIFIED_ADDRESSING");
    flag("Managed memory", "MANAGED_MEMORY");
    flag("Compute preemption", "COMPUTE_PREEMPTION_SUPPORTED");
    flag("Cooperative launch", "COOPERATIVE_LAUNCH");
    endGroup("Features");
  }

  private void remaining(String title, Predicate<String> belongs) {
    for (String name : unshown.stream().filter(belongs).toList()) {
      String words =
          name.toLowerCase(Locale.ROOT)
              .replace('_', ' ')
              .replaceAll("(?<=[a-z])(\\d)d", " $1D")
              .replace("cubemap", " cubemap");
      words =
          ABBREVIATION.matcher(words).replaceAll(found -> found.group().toUpperCase(Locale.ROOT));
      String label = Character.toUpperCase(words.charAt(0)) + words.substring(1);
      if (YES_OR_NO.matcher(name).matches()) {
        flag(label, name);
      } else {
        count(label, name);
      }
    }
    endGroup(title);
  }

  private void count(String label, String attribute) {
    row(label, String.valueOf(device.attribute(attribute)), attribute);
  }

  private void flag(String label, String attribute) {
    row(label, device.attribute(attribute) != 0 ? "Yes" : "No", attribute);
  }

  private void bytes(String label, String attribute) {
    row(label, size(device.attribute(attribute)), attribute);
  }

  private void clock(String label, String attribute) {
    row(label, Math.round(device.attribute(attribute) / 1e3) + " MHz", attribute);
  }

  private void dimensions(String label, String prefix) {
    String[] names = {prefix + "X", prefix + "Y", prefix + "Z"};
    row(
        label,
        Stream.of(names)
            .map(name -> String.valueOf(device.attribute(name)))
            .collect(Collectors.joining(", ", "(", ")")),
        names);
  }

  private static String size(long bytes) {
    if (bytes >= 1 << 20) {
      return Math.round(bytes / (double) (1 << 20)) + " MiB (" + bytes + " bytes)";
    }
    return bytes >= 1 << 10
        ? Math.round(bytes / 1024.0) + " KiB (" + bytes + " bytes)"
        : bytes + " bytes";
  }

  private void row(String label, String value, String... attributes) {
    rows.add(new DeviceSheet.Row(label, value, List.of(attributes)));
    List.of(attributes).forEach(unshown::remove);
  }

  private void endGroup(String title) {
    if (!rows.isEmpty()) {
      groups.add(new DeviceSheet.Group(title, List.copyOf(rows)));
    }
    rows.clear();
  }
}
