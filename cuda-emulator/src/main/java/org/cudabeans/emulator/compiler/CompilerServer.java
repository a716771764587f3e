package org.cudabeans.emulator.compiler;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cudabeans.emulator.compiler.warp.Geometry;
import org.cudabeans.emulator.isa.InstructionTable;
import org.cudabeans.emulator.ptx.PtxException;
import org.cudabeans.emulator.runtime.ModuleResources;

/**
 * The JVM that an emulated program starts when a kernel is not in the cache. It answers requests on
 * standard input until the program ends. A user waits for it to start, so this package and those it
 * uses avoid lambdas, regular expressions and the generated methods of records.
 */
public final class CompilerServer {
  private final InstructionTable table = new InstructionTable();
  private final Map<List<String>, KernelCompiler> modules = new HashMap<>();
  private final DataInputStream in = new DataInputStream(System.in);
  private final DataOutputStream out = new DataOutputStream(new BufferedOutputStream(System.out));

  private CompilerServer() {}

  public static void main(String[] args) throws IOException {
    CompilerServer server = new CompilerServer();
    try {
      while (true) {
        server.answer();
      }
    } catch (EOFException programEnded) {
      Runtime.getRuntime().halt(0);
    }
  }

  private void answer() throws IOException {
    long contract = in.readLong();
    try {
      DataInputStream request = Wire.message(in);
      if (contract != ModuleResources.contractVersion()) {
        throw new PtxException(
            "the program was linked with another version of CudaBeans; build it again");
      }
      String kernel = Wire.read(request);
      String variant = Wire.read(request);
      List<String> ptx = new ArrayList<>();
      for (long units = request.readLong(); units > 0; units--) {
        ptx.add(Wire.read(request));
      }
      KernelCompiler module = modules.get(ptx);
      if (module == null) {
        module = new KernelCompiler(ptx, table);
        modules.put(ptx, module);
      }
      reply(
          true,
          "",
          kernel.isEmpty()
              ? module.variableImage()
              : Wire.bytesOf(compile(module, kernel, variant)));
    } catch (Refusal e) {
      reply(false, e.location().toString(), Wire.bytesOf(String.valueOf(e.getMessage())));
    } catch (PtxException e) {
      reply(false, "", Wire.bytesOf(String.valueOf(e.getMessage())));
    } catch (RuntimeException | OutOfMemoryError e) {
      reply(false, "", Wire.bytesOf("the emulator's compiler failed with " + e));
    }
  }

  private static String compile(KernelCompiler module, String kernel, String variant) {
    if (variant.endsWith("debug")) {
      return module.compileForDebugger(kernel, variant.startsWith("checked"));
    }
    if (variant.isEmpty() || variant.equals("checked")) {
      return module.compile(kernel, !variant.isEmpty());
    }
    int[] numbers = Stream.of(variant.split(" ")).mapToInt(Integer::parseInt).toArray();
    return module.compileForWarps(
        kernel, Geometry.of(numbers[0], numbers[1], numbers[2], numbers[3]));
  }

  private void reply(boolean done, String place, byte[] content) throws IOException {
    out.writeLong(done ? 1 : 0);
    Wire.write(out, Wire.bytesOf(place));
    Wire.write(out, content);
    out.flush();
  }
}
