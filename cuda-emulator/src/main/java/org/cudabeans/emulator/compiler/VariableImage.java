package org.cudabeans.emulator.compiler;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.cudabeans.emulator.ptx.Function;
import org.cudabeans.emulator.ptx.Initializer;
import org.cudabeans.emulator.ptx.PtxException;
import org.cudabeans.emulator.ptx.PtxModule;
import org.cudabeans.emulator.ptx.Variable;

/**
 * Describes a module's device variables to the runtime, in the form given in {@code contract.h}.
 */
final class VariableImage {
  private static final int NO_VARIABLE = -1;

  private VariableImage() {}

  static byte[] of(Linkage linkage) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeLong(linkage.deviceVariables().size());
    for (Map.Entry<String, Variable> entry : linkage.deviceVariables().entrySet()) {
      Variable variable = entry.getValue();
      Wire.write(out, Wire.bytesOf(entry.getKey()));
      out.writeLong(variable.bytes());
      out.writeLong(variable.alignment());
      out.writeLong(variable.managed() ? 1 : 0);
    }
    for (Map.Entry<String, Variable> entry : linkage.deviceVariables().entrySet()) {
      Variable variable = entry.getValue();
      Initializer initializer = variable.initializer();
      Wire.write(out, initializer == null ? new byte[0] : initializer.data());
      List<Initializer.Relocation> relocations =
          initializer == null ? List.of() : initializer.relocations();
      out.writeLong(relocations.size());
      for (Initializer.Relocation relocation : relocations) {
        write(out, relocation, linkage, entry.getKey());
      }
    }
    List<Function> kernels = linkage.kernels();
    out.writeLong(kernels.size());
    for (Function kernel : kernels) {
      out.writeLong(Objects.requireNonNull(linkage.addressOf(kernel)));
      Wire.write(out, Wire.bytesOf(kernel.name()));
    }
    return bytes.toByteArray();
  }

  private static void write(
      DataOutputStream out, Initializer.Relocation relocation, Linkage linkage, String owner)
      throws IOException {
    PtxModule unit = linkage.unitOf(owner);
    Integer variable = linkage.numberOf(unit.variables().get(relocation.symbol()));
    Long function = linkage.addressOf(unit.functions().get(relocation.symbol()));
    if (variable == null && function == null) {
      throw new PtxException(
          owner + " points to " + relocation.symbol() + ", which is not defined in the program");
    }
    out.writeLong(relocation.offset());
    out.writeLong(relocation.bytes());
    out.writeLong(variable == null ? NO_VARIABLE : variable);
    out.writeLong(relocation.addend() + (function == null ? 0 : function));
    out.writeLong(relocation.shift());
  }
}
