package org.cudabeans.toolchain.device;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.cudabeans.toolchain.toolkit.Release;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The report of a real H100 against what nvidia-smi and the runtime API said in the same minute.
 */
class RecordedGpuTest {
  private static final Path RECORDING = Path.of("src/test/resources/gpu/h100");

  private Map<String, String> rows;

  @BeforeEach
  void showTheRecordedReport() throws IOException {
    JsonObject report =
        JsonParser.parseString(Files.readString(RECORDING.resolve("devices.json")))
            .getAsJsonObject();
    JsonObject gpu = report.getAsJsonArray("devices").get(0).getAsJsonObject();
    Map<String, Integer> attributes = new LinkedHashMap<>();
    gpu.getAsJsonObject("attributes")
        .asMap()
        .forEach((name, value) -> attributes.put(name, value.getAsInt()));
    Device device =
        new Device(
            0,
            gpu.get("name").getAsString(),
            gpu.get("uuid").getAsString(),
            gpu.get("totalMemory").getAsLong(),
            OptionalLong.of(gpu.get("freeMemory").getAsLong()),
            attributes);
    String driver =
        report.get("driverCudaVersion").getAsString()
            + " (driver "
            + report.get("driverVersion").getAsString()
            + ")";
    rows = GpuProbeTest.rows(SheetWriter.write(device, driver, Optional.of(new Release(13, 0))));
  }

  @Test
  void equalsTheRuntimeApi() throws IOException {
    List<String> lines = Files.readAllLines(RECORDING.resolve("runtime_properties.txt"));
    assertThat(lines)
        .hasSizeGreaterThan(30)
        .allSatisfy(
            line -> {
              String[] expected = line.split("=", 2);
              // A row may add a rounded size before the exact one, or the driver's build after its
              // release.
              assertThat(rows.get(expected[0]))
                  .as(line)
                  .matches("(\\d+ .iB \\()?" + Pattern.quote(expected[1]) + "(\\)| \\(driver .*)?");
            });
  }

  @Test
  void equalsNvidiaSmi() throws IOException {
    String[] smi = Files.readAllLines(RECORDING.resolve("nvidia-smi.csv")).get(1).split(", ");

    assertThat(rows)
        .containsEntry("Name", smi[0])
        .containsEntry("UUID", smi[1])
        .containsEntry("PCI address", smi[2])
        .containsEntry("Compute capability", smi[4])
        .containsEntry("Maximum clock rate", smi[7] + " MHz")
        .containsEntry("Memory clock rate", smi[8] + " MHz")
        .containsEntry("ECC enabled", smi[10].equals("Enabled") ? "Yes" : "No");
    assertThat(rows.get("CUDA driver version")).contains(smi[3]);
    assertThat(rows.get("Compute mode")).startsWith(smi[9]);
    // CUDA leaves out what the driver reserves for itself.
    assertThat(rows.get("Global memory"))
        .startsWith(Integer.parseInt(smi[5]) - Integer.parseInt(smi[6]) + " MiB");
  }
}
