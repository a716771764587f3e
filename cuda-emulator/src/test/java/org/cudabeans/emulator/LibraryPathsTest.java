package org.cudabeans.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LibraryPathsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "/usr/include/c++/12/bits/stl_vector.h",
        "/usr/local/cuda-13.0/bin/../targets/x86_64-linux/include/cuda_runtime.h",
        "/usr/local/cuda-13.0/include/cccl/cub/block/block_load.cuh",
        "/usr/local/cuda/include/device_atomic_functions.hpp",
        "/apps/CUDA/12.4.1/include/cuda_fp16.hpp",
        "/home/ada/.venv/lib/python3.12/site-packages/nvidia/cu13/include/mma.h",
        "/home/ada/.cache/cudabeans/shadow-toolkits/0a1b/include/cuda_runtime.h",
        "/home/ada/cccl/include/thrust/sort.h",
        "/tmp/tmpxft_0000_main.cudafe1.stub.c"
      })
  void aToolkitIsKnownByEveryWayToIt(String file) {
    assertThat(LibraryPaths.includes(file)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/home/ada/cuda/include/kernels.cuh",
        "/home/ada/cuda-101/include/cuda_check.h",
        "/home/ada/game/include/cuda/physics.cuh",
        "/home/ada/targets/main.cu"
      })
  void aUsersFoldersMayHaveSimilarNames(String file) {
    assertThat(LibraryPaths.includes(file)).isFalse();
  }
}
