package org.cudabeans.toolchain.toolkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Sandbox;
import org.cudabeans.toolchain.host.Platform;
import org.cudabeans.toolchain.store.Folders;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiscoveryTest {
  @TempDir Path root;
  private Sandbox sandbox;
  private Layouts layouts;

  @BeforeEach
  void emptyMachine() throws Exception {
    sandbox = new Sandbox(root).withOnly("g++", "gcc");
    layouts = new Layouts(sandbox);
  }

  private List<ListedCollection> list() throws CudaException {
    return new ToolCollections(sandbox.machine()).list();
  }

  private Toolkit only() throws CudaException {
    assertThat(list()).hasSize(1);
    return list().get(0).toolkit().orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "usr/local/cuda-12.4",
        "opt/cuda",
        "opt/cuda/12.4",
        "home/cuda-12.4",
        "home/.local/cuda",
        "home/.local/share/cudabeans/cuda-12.4",
        "opt/nvidia/hpc_sdk/Linux_x86_64/24.5/cuda/12.4",
        "home/miniforge3/envs/course",
        "home/.conda/envs/course",
        "opt/conda",
        "home/.local/lib/python3.12/site-packages/nvidia/cu13",
        "home/miniconda3/envs/ml/lib/python3.11/site-packages/nvidia/cu13"
      })
  void findsAToolkitInAUsualFolder(String folder) throws Exception {
    Path nvcc = layouts.toolkit(folder, "12.4");

    assertThat(only().nvcc()).isEqualTo(nvcc);
    assertThat(only().release()).isEqualTo(new Release(12, 4));
    assertThat(only().libraryFolder()).contains(root.resolve(folder + "/lib64"));
  }

  @ParameterizedTest
  @CsvSource({
    "PATH,my cuda/bin",
    "CUDA_HOME,my cuda/",
    "CUDA_PATH,my cuda",
    "CONDA_PREFIX,my cuda",
    "CUDA_INC_PATH,my cuda/include"
  })
  void findsAToolkitThatAVariableNames(String variable, String value) throws Exception {
    Path nvcc = layouts.toolkit("my cuda", "12.4");
    sandbox.with(variable, root + "/" + value);

    assertThat(only().nvcc()).isEqualTo(nvcc);
  }

  @Test
  void findsACondaEnvironmentAnywhere() throws Exception {
    layouts.nvcc("scratch/env/bin/nvcc", "12.9");
    sandbox.write("scratch/env/targets/x86_64-linux/include/cuda_runtime_api.h", "");
    Path libraries = layouts.library("scratch/env/targets/x86_64-linux/lib", 64);
    sandbox.write(
        "home/.conda/environments.txt", "/gone\r\n" + root.resolve("scratch/env") + "\r\n");

    assertThat(only().libraryFolder()).contains(libraries);
    assertThat(only().includeFolders()).containsExactly(libraries.resolveSibling("include"));
  }

  @Test
  void versionsSideBySideAreListedOnceEachAndAnOldOneOnPathHidesNothing() throws Exception {
    for (String release : List.of("12.9", "12.10", "9.2")) {
      layouts.toolkit("usr/local/cuda-" + release, release);
    }
    Files.createSymbolicLink(root.resolve("usr/local/cuda"), Path.of("cuda-12.9"));
    Files.createSymbolicLink(root.resolve("bin/nvcc"), root.resolve("usr/local/cuda-9.2/bin/nvcc"));

    assertThat(list())
        .extracting(ListedCollection::name)
        .containsExactly("CUDA 9.2", "CUDA 12.9", "CUDA 12.10");
    assertThat(list()).extracting(ListedCollection::isDefault).containsExactly(false, true, false);
    assertThat(list().get(0).problem().orElseThrow()).contains("release 9.2", "needs 12.0");
  }

  @Test
  void aDistributionsPackageKeepsItsPartsInSystemFolders() throws Exception {
    Path real = layouts.nvcc("usr/lib/nvidia-cuda-toolkit/bin/nvcc", "12.0");
    sandbox.script(
        "usr/bin/nvcc",
        "[ $1 = --dryrun ] && echo '#$ _HERE_=" + real.getParent() + "'\nexec " + real + " \"$@\"");
    sandbox.write("usr/include/cuda_runtime_api.h", "");
    Path libraries = layouts.library("usr/lib/x86_64-linux-gnu", 64);

    assertThat(only().binFolder()).isEqualTo(real.getParent());
    assertThat(only().includeFolders()).containsExactly(root.resolve("usr/include"));
    assertThat(only().libraryFolder()).contains(libraries);
  }

  @Test
  void wslIgnoresTheToolkitOfWindows() throws Exception {
    Path windows =
        layouts.nvcc(
            "mnt/c/Program Files/NVIDIA GPU Computing Toolkit/CUDA/v12.4/bin/nvcc.exe", "12.4");
    Path linux = layouts.toolkit("usr/local/cuda", "12.6");
    sandbox.with("PATH", windows.getParent() + ":" + root.resolve("bin"));

    assertThat(only().nvcc()).isEqualTo(linux);
  }

  @Test
  void anOldToolkitBuildsTheWordSizesThatItHasLibrariesFor() throws Exception {
    layouts.toolkit("usr/local/cuda", "2.3");
    Path narrow = layouts.library("usr/local/cuda/lib", 32);
    assertThat(only().release()).isEqualTo(new Release(2, 3));
    assertThat(only().libraryFolders())
        .isEqualTo(Map.of(32, narrow, 64, narrow.resolveSibling("lib64")));

    Folders.delete(narrow.resolveSibling("lib64"));
    assertThat(only().libraryFolders()).containsOnlyKeys(32);
  }

  @Test
  void anNvccThatNoLongerRunsIsKnownByItsHeader() throws Exception {
    sandbox.script("usr/local/cuda/bin/nvcc", "exit 126");
    assertThat(list()).isEmpty();

    sandbox.write("usr/local/cuda/include/cuda_runtime_api.h", "#define CUDART_VERSION  3020\r\n");
    assertThat(only().release()).isEqualTo(new Release(3, 2));
  }

  @Test
  void windowsToolkitsAreListedWithWhatToUseInstead() throws Exception {
    String current = "Program Files/NVIDIA GPU Computing Toolkit/CUDA/v11.8";
    layouts.nvcc(current + "/bin/nvcc.exe", "11.8");
    layouts.nvcc("old/bin64/nvcc.exe", "2.3");
    for (String folder :
        List.of(current + "/lib/x64", current + "/lib/Win32", "old/lib", "old/lib64")) {
      sandbox.write(folder + "/cudart.lib", "");
    }
    sandbox.on(Platform.WINDOWS).with("Cuda_Lib_Path", root.resolve("old/lib64"));

    assertThat(list())
        .extracting(row -> Map.copyOf(row.toolkit().orElseThrow().libraryFolders()))
        .containsExactly(
            Map.of(32, root.resolve("old/lib"), 64, root.resolve("old/lib64")),
            Map.of(
                32, root.resolve(current + "/lib/Win32"), 64, root.resolve(current + "/lib/x64")));
    assertThat(list().get(1).problem().orElseThrow()).contains("WSL 2");
  }
}
