package org.cudabeans.toolchain.device;

import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdevice_attribute;
import jcuda.driver.CUresult;
import jcuda.driver.CUuuid;
import jcuda.driver.JCudaDriver;

/**
 * The main class of the child JVM that asks the driver, and the only class that touches JCuda. It
 * prints KEY=VALUE lines for {@link DriverAnswer}.
 */
public final class DriverQuery {
  private static final String ATTRIBUTE_PREFIX = "CU_DEVICE_ATTRIBUTE_";
  private static final int OLDEST_DRIVER = 12000;

  private DriverQuery() {}

  /** The argument "memory" also measures free memory, which takes a context on each GPU. */
  public static void main(String[] arguments) throws IllegalAccessException {
    try {
      query(List.of(arguments).contains("memory"));
    } catch (UnsatisfiedLinkError e) {
      print("unlinked", String.valueOf(e.getMessage()).replace('\n', ' '));
    }
    print("done", true);
  }

  private static void query(boolean measureMemory) throws IllegalAccessException {
    int[] driver = new int[1];
    JCudaDriver.cuDriverGetVersion(driver);
    print("driver", driver[0]);
    int[] count = new int[1];
    // An older driver may lack the entry points below, which would end this process.
    if (!succeeded(JCudaDriver.cuInit(0))
        || driver[0] < OLDEST_DRIVER
        || !succeeded(JCudaDriver.cuDeviceGetCount(count))) {
      return;
    }
    print("count", count[0]);
    for (int ordinal = 0; ordinal < count[0]; ordinal++) {
      CUdevice device = new CUdevice();
      if (succeeded(JCudaDriver.cuDeviceGet(device, ordinal)) && identify(ordinal, device)) {
        printAttributes(ordinal, device);
        if (measureMemory) {
          printFreeMemory(ordinal, device);
        }
      }
    }
  }

  private static boolean identify(int ordinal, CUdevice device) {
    byte[] name = new byte[256];
    long[] memory = new long[1];
    CUuuid uuid = new CUuuid();
    if (!succeeded(JCudaDriver.cuDeviceGetName(name, name.length, device))
        || !succeeded(JCudaDriver.cuDeviceTotalMem(memory, device))
        || !succeeded(JCudaDriver.cuDeviceGetUuid(uuid, device))) {
      return false;
    }
    ByteBuffer bytes = ByteBuffer.wrap(uuid.bytes);
    print(ordinal + ".name", new String(name, StandardCharsets.UTF_8).split("\0", -1)[0]);
    print(ordinal + ".memory", memory[0]);
    print(ordinal + ".uuid", "GPU-" + new UUID(bytes.getLong(), bytes.getLong()));
    return true;
  }

  private static void printAttributes(int ordinal, CUdevice device) throws IllegalAccessException {
    // Some numbers have an outdated second name, and stringFor misnames one number.
    Map<Integer, String> names = new TreeMap<>();
    for (Field field : CUdevice_attribute.class.getFields()) {
      int number = field.getInt(null);
      if (!names.containsKey(number)
          || CUdevice_attribute.stringFor(number).equals(field.getName())) {
        names.put(number, field.getName().substring(ATTRIBUTE_PREFIX.length()));
      }
    }
    int[] value = new int[1];
    names.forEach(
        (number, name) -> {
          if (JCudaDriver.cuDeviceGetAttribute(value, number, device) == CUresult.CUDA_SUCCESS) {
            print(ordinal + ".attribute." + name, value[0]);
          }
        });
  }

  /** Stays unknown on a GPU that is full or that another process holds exclusively. */
  private static void printFreeMemory(int ordinal, CUdevice device) {
    CUcontext context = new CUcontext();
    if (JCudaDriver.cuCtxCreate(context, 0, device) != CUresult.CUDA_SUCCESS) {
      return;
    }
    long[] free = new long[1];
    if (JCudaDriver.cuMemGetInfo(free, new long[1]) == CUresult.CUDA_SUCCESS) {
      print(ordinal + ".free", free[0]);
    }
    JCudaDriver.cuCtxDestroy(context);
  }

  private static boolean succeeded(int status) {
    if (status != CUresult.CUDA_SUCCESS) {
      print("status", status);
      print("statusName", CUresult.stringFor(status));
    }
    return status == CUresult.CUDA_SUCCESS;
  }

  private static void print(String key, Object value) {
    System.out.println(key + "=" + value);
  }
}
