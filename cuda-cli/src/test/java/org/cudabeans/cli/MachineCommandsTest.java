package org.cudabeans.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MachineCommandsTest {
  @TempDir Path folder;

  @Test
  void toolkitsListsAndChanges() throws Exception {
    User user = new User(folder);
    JsonObject first =
        JsonParser.parseString(user.cudabeans("toolkits", "--json").succeeded())
            .getAsJsonArray()
            .get(0)
            .getAsJsonObject();
    assertThat(first.get("usable").getAsBoolean()).isTrue();
    assertThat(Path.of(first.get("hostCompiler").getAsString())).isExecutable();

    String listing =
        user.cudabeans(
                "toolkits",
                "--rename",
                first.get("name").getAsString(),
                "My Lab",
                "--default",
                "My Lab")
            .succeeded();
    assertThat(listing)
        .startsWith("My Lab (default)\n")
        .contains("64-bit libraries")
        .doesNotContain("32-bit");

    user.write("a.cu", "int main() {}");
    user.cudabeans("build", "a.cu", "--gpu", "--toolkit", "My Lab").succeeded();
    assertThat(user.cudabeans("build", "a.cu", "--gpu", "--toolkit", "Other").err())
        .contains("no tool collection \"Other\"");
  }

  @Test
  void devicesShowsTheEmulatedOneAndWhyThereIsNoOther() throws Exception {
    User user = new User(folder);
    assertThat(user.cudabeans("devices").succeeded())
        .startsWith("No GPU can be used: ")
        .containsPattern("Warp size: +32");

    JsonObject device =
        JsonParser.parseString(user.cudabeans("devices", "--json").succeeded())
            .getAsJsonObject()
            .getAsJsonArray("devices")
            .get(0)
            .getAsJsonObject();
    assertThat(device.get("emulated").getAsBoolean()).isTrue();
    assertThat(device.get("computeCapability").getAsString()).isEqualTo("8.0");
  }

  @Test
  void theDoctorLaunchesAKernelAndHavingNoGpuIsNoFailure() throws Exception {
    assertThat(new User(folder).cudabeans("doctor").succeeded())
        .containsPattern("\\[ok] +Launch with emu=1 +256 of 256 threads ran")
        .containsPattern("\\[note] +NVIDIA driver")
        .containsPattern("\\[skipped] +Launch on the GPU");
  }

  @Test
  void theDoctorGivesEachFailureItsRemedy() throws Exception {
    User.Result result = new User(folder).withOnly().cudabeans("doctor");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out())
        .containsPattern("\\[failed] +CUDA toolkit.*cudabeans setup")
        .containsPattern("\\[failed] +make.*apt install make");
  }

  @Test
  void adviceFollowsTheLineThatItExplains() throws Exception {
    User user = new User(folder);
    user.write("a.cu", "#include <helper_cuda.h>\n");

    assertThat(user.cudabeans("build", "a.cu", "--emu").err())
        .contains(
            "a.cu:1: error: helper_cuda.h: No such file or directory\ncudabeans: note: helper_cuda.h belongs to NVIDIA's samples");
  }
}
