package org.cudabeans.emulator.runtime;

import java.util.Map;
import java.util.TreeMap;
import org.cudabeans.emulator.EmulatedDevice;
import org.cudabeans.emulator.LibraryPaths;

/** The runtime's sources as they are shipped, by their paths under {@code src/main/native}. */
final class NativeSources {
  private NativeSources() {}

  static Map<String, String> shipped() {
    Map<String, String> sources = new TreeMap<>();
    // A module's class loader cannot list a folder.
    for (String path : ModuleResources.read("native/sources.txt").lines().toList()) {
      sources.put(path, ModuleResources.read("native/" + path));
    }
    sources.put("generated/device.h", deviceHeader());
    sources.put(
        "generated/library_paths.h", "#define LIBRARY_PATHS \"" + LibraryPaths.EXPRESSION + "\"\n");
    return sources;
  }

  private static String deviceHeader() {
    StringBuilder text = new StringBuilder("#pragma once\n");
    text.append("#define CB_CONTRACT_VERSION ")
        .append(ModuleResources.contractVersion())
        .append('\n');
    text.append("#define CB_DEVICE_NAME \"" + EmulatedDevice.NAME + "\"\n");
    text.append("#define CB_TOTAL_MEMORY " + EmulatedDevice.TOTAL_MEMORY_BYTES + "ull\n");
    text.append("#define CB_ATTRIBUTES(X)");
    for (Map.Entry<String, Integer> attribute : EmulatedDevice.attributes().entrySet()) {
      // The number of cores is found by each run, and must not change the library's name.
      if (!attribute.getKey().equals("MULTIPROCESSOR_COUNT")) {
        text.append(" \\\n  X(")
            .append(attribute.getKey())
            .append(", ")
            .append(attribute.getValue())
            .append(')');
      }
    }
    return text.append('\n').toString();
  }
}
