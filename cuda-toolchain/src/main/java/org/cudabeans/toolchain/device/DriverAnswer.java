package org.cudabeans.toolchain.device;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.cudabeans.toolchain.toolkit.Release;

/** What {@link DriverQuery} printed. A driver may print lines of its own, which are ignored. */
record DriverAnswer(Map<String, String> values) {
  static DriverAnswer parse(String output) {
    Map<String, String> values = new LinkedHashMap<>();
    output
        .lines()
        .map(line -> line.split("=", 2))
        .filter(pair -> pair.length == 2)
        .forEach(pair -> values.put(pair[0], pair[1]));
    return new DriverAnswer(values);
  }

  boolean isComplete() {
    return values.containsKey("done");
  }

  Optional<String> linkError() {
    return Optional.ofNullable(values.get("unlinked"));
  }

  boolean lacksDriverLibrary() {
    return linkError()
        .filter(error -> error.contains("libcuda.so") || error.contains("dependent libraries"))
        .isPresent();
  }

  /** The driver's error code, or 0. */
  int status() {
    return (int) number("status").orElse(0);
  }

  String statusName() {
    return values.getOrDefault("statusName", "");
  }

  Release driver() {
    return Release.ofApiVersion((int) number("driver").orElse(0));
  }

  List<Device> devices() {
    List<Device> devices = new ArrayList<>();
    for (int ordinal = 0; ordinal < number("count").orElse(0); ordinal++) {
      String uuid = values.get(ordinal + ".uuid");
      if (uuid != null) {
        devices.add(
            new Device(
                ordinal,
                values.getOrDefault(ordinal + ".name", ""),
                uuid,
                number(ordinal + ".memory").orElse(0),
                number(ordinal + ".free"),
                attributes(ordinal + ".attribute.")));
      }
    }
    return devices;
  }

  private Map<String, Integer> attributes(String prefix) {
    Map<String, Integer> attributes = new LinkedHashMap<>();
    for (String key : values.keySet()) {
      if (key.startsWith(prefix) && key.length() > prefix.length()) {
        number(key).ifPresent(value -> attributes.put(key.substring(prefix.length()), (int) value));
      }
    }
    return Collections.unmodifiableMap(attributes);
  }

  private OptionalLong number(String key) {
    try {
      return OptionalLong.of(Long.parseLong(values.getOrDefault(key, "")));
    } catch (NumberFormatException absent) {
      return OptionalLong.empty();
    }
  }
}
