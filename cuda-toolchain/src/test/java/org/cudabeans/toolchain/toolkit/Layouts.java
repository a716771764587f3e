package org.cudabeans.toolchain.toolkit;

import java.io.IOException;
import java.nio.file.Path;
import org.cudabeans.toolchain.Sandbox;

/** Folders in the shape of a toolkit, with a script for nvcc that only tells its release. */
record Layouts(Sandbox sandbox) {
  Path nvcc(String path, String release) throws IOException {
    return sandbox.script(
        path,
        """
        case $1 in
          --version) echo 'Cuda compilation tools, release %s, V0.2.1221' ;;
          --list-gpu-arch) echo compute_80 ;;
        esac"""
            .formatted(release));
  }

  Path toolkit(String root, String release) throws IOException {
    sandbox.write(root + "/include/cuda_runtime_api.h", "");
    library(root + "/lib64", 64);
    return nvcc(root + "/bin/nvcc", release);
  }

  Path library(String folder, int bits) throws IOException {
    return sandbox.write(folder + "/libcudart.so.1", "\177ELF" + (char) (bits / 32)).getParent();
  }
}
