package org.cudabeans.toolchain.device;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One device's properties, in words and in groups, for the window and for text. */
public record DeviceSheet(Device device, List<Group> groups) {
  /** Rows under one heading. */
  public record Group(String title, List<Row> rows) {}

  /**
   * One property.
   *
   * @param attributes the driver API's names behind it, for those who search by them
   */
  public record Row(String label, String value, List<String> attributes) {
    boolean mentions(String word) {
      return (label + " " + value + " " + attributes).toLowerCase(Locale.ROOT).contains(word);
    }
  }

  /** Such as "Device 0: NVIDIA H100". */
  public String title() {
    return (device.isEmulated() ? "emu=1" : "Device " + device.ordinal()) + ": " + device.name();
  }

  /** Only the rows that mention every word of {@code query}, in any letter case. */
  public DeviceSheet matching(String query) {
    List<String> words = List.of(query.toLowerCase(Locale.ROOT).strip().split("\\s+"));
    List<Group> kept = new ArrayList<>();
    for (Group group : groups) {
      String heading = group.title().toLowerCase(Locale.ROOT);
      List<Row> rows =
          group.rows().stream()
              .filter(
                  row ->
                      words.stream().allMatch(word -> heading.contains(word) || row.mentions(word)))
              .toList();
      if (!rows.isEmpty()) {
        kept.add(new Group(group.title(), rows));
      }
    }
    return new DeviceSheet(device, kept);
  }

  /** In the style of NVIDIA's deviceQuery: a label and a value on each line. */
  public String text() {
    StringBuilder text = new StringBuilder(title()).append('\n');
    for (Group group : groups) {
      text.append("\n  ").append(group.title()).append('\n');
      group
          .rows()
          .forEach(row -> text.append("    %-50s %s\n".formatted(row.label() + ":", row.value())));
    }
    return text.toString();
  }
}
