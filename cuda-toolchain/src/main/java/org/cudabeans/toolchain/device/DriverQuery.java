package org.cudabeans.toolchain.device;

import java.nio.charset.StandardCharsets;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdevice_attribute;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;

/**
 * The main class of the child JVM that asks the driver, and the only class that touches JCuda. It
 * prints KEY=VALUE lines for {@link GpuProbe}.
 */
public final class DriverQuery {
  private DriverQuery() {}

  public static void main(String[] arguments) {
    try {
      int[] value = new int[1];
      int status = JCudaDriver.cuInit(0);
      JCudaDriver.cuDriverGetVersion(value);
      print("driver", value[0]);
      print("status", status);
      if (status == CUresult.CUDA_SUCCESS) {
        JCudaDriver.cuDeviceGetCount(value);
        print("count", value[0]);
        for (int ordinal = 0; ordinal < value[0]; ordinal++) {
          describe(ordinal);
        }
      }
    } catch (UnsatisfiedLinkError e) {
      print("unlinked", String.valueOf(e.getMessage()).replace('\n', ' '));
    }
    print("done", true);
  }

  private static void describe(int ordinal) {
    CUdevice device = new CUdevice();
    JCudaDriver.cuDeviceGet(device, ordinal);
    byte[] name = new byte[256];
    JCudaDriver.cuDeviceGetName(name, name.length, device);
    print(ordinal + ".name", new String(name, StandardCharsets.UTF_8).split("\0", -1)[0]);
    long[] memory = new long[1];
    JCudaDriver.cuDeviceTotalMem(memory, device);
    print(ordinal + ".memory", memory[0]);
    int[] value = new int[1];
    JCudaDriver.cuDeviceGetAttribute(
        value, CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
    print(ordinal + ".attribute.COMPUTE_CAPABILITY_MAJOR", value[0]);
    JCudaDriver.cuDeviceGetAttribute(
        value, CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
    print(ordinal + ".attribute.COMPUTE_CAPABILITY_MINOR", value[0]);
  }

  private static void print(String key, Object value) {
    System.out.println(key + "=" + value);
  }
}
