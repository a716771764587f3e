package org.cudabeans.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChecksCommandTest {
  @Test
  void aFindingFailsTheRunAndReachesSarif(@TempDir Path folder) throws Exception {
    User user = new User(folder);
    Path source =
        user.write(
            "my kernels/übung.cu",
            """
            #include <cstdio>
            __global__ void fill(int *data) { data[threadIdx.x] = 1; }
            int main() {
              int *data;
              cudaMalloc(&data, 10 * sizeof *data);
              fill<<<1, 12>>>(data);
              cudaFree(data);
              puts("done");
            }
            """);
    User.Result result =
        user.cudabeans("run", "--emu", "my kernels/übung.cu", "--sarif", "found.sarif");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).isEqualTo("done\n");
    assertThat(result.err())
        .contains(
            source + ":2: error: out-of-bounds: kernel fill",
            "[2 threads]",
            source + ":5: note: the 40 bytes")
        .endsWith("The checks found 1 problem.\n");

    JsonObject found =
        JsonParser.parseString(Files.readString(folder.resolve("found.sarif")))
            .getAsJsonObject()
            .getAsJsonArray("runs")
            .get(0)
            .getAsJsonObject()
            .getAsJsonArray("results")
            .get(0)
            .getAsJsonObject();
    assertThat(found.get("ruleId").getAsString()).isEqualTo("out-of-bounds");
    assertThat(found.get("locations").toString())
        .contains("\"uri\":\"my%20kernels/%C3%BCbung.cu\"", "\"startLine\":2");
    assertThat(found.get("relatedLocations").toString()).contains("\"startLine\":5");

    assertThat(user.cudabeans("run", "--emu", "my kernels/übung.cu").succeeded())
        .isEqualTo("done\n");
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"vector-add", "hello", "matrix-multiply", "reduction", "mixed"})
  void theTemplatesHaveNoFinding(String template, @TempDir Path folder) throws Exception {
    User user = new User(folder);
    user.cudabeans("new", "demo", "--template", template).succeeded();
    User.Result result = user.cudabeans("run", "demo", "--emu", "--check");
    assertThat(result.succeeded()).contains("PASSED");
    assertThat(result.err()).endsWith("The checks found no problem.\n");
  }
}
