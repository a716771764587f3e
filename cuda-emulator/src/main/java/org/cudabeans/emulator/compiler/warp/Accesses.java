package org.cudabeans.emulator.compiler.warp;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import org.cudabeans.emulator.compiler.CValues;
import org.cudabeans.emulator.compiler.Step;
import org.cudabeans.emulator.compiler.Value;
import org.cudabeans.emulator.ptx.Type;

/** Loads and stores whose address differs between lanes. */
final class Accesses {
  /** Beyond this many bytes from lane to lane, picking from whole vectors is no gain. */
  private static final int MAX_STRIDE = 32;

  private final Operands operands;
  private final Algebra algebra;
  private final Geometry geometry;
  private final ScalarSteps scalars;

  /** The lines that define the gathering and scattering functions in use. */
  final Set<String> definitions = new TreeSet<>();

  /** Whether the steps that come next are inside a loop. */
  boolean inLoop;

  Accesses(Operands operands, ScalarSteps scalars) {
    this.operands = operands;
    this.scalars = scalars;
    algebra = operands.algebra;
    geometry = algebra.geometry;
  }

  static boolean isPlain(Step.Operation operation) {
    return List.of("ld", "ldu", "st").contains(operation.source().opcode());
  }

  String emit(Step.Operation operation) {
    Access access = new Access(operation);
    Shape shape = access.address.shape();
    long stride =
        shape instanceof Shape.Indexed indexed
            ? indexed.base().stride() + indexed.index().stride() * indexed.scale()
            : shape instanceof Shape.Linear linear ? linear.stride() : 0;
    return "{ " + (access.isRegular(stride) ? access.regular(stride) : access.scattered()) + " }";
  }

  private final class Access {
    final boolean loads;
    final List<Value> data;
    final Type type;
    final Type laneType;
    final int bytes;
    final boolean shared;
    final Lanes address;
    final long offset;

    Access(Step.Operation operation) {
      loads = operation.operands().get(0).parameter().written();
      Step.Binding moved = operation.operands().get(loads ? 0 : 1);
      data = moved.values();
      type = operation.form().typeOf(moved.parameter());
      laneType = type.bytes() == Long.BYTES ? Type.U64 : Type.U32;
      bytes = type.bytes() * data.size();
      Value place = operation.operands().get(loads ? 1 : 0).values().get(0);
      offset = place instanceof Value.Offset sum ? sum.bytes() : 0;
      shared =
          (place.core() instanceof Value.Symbol symbol
                  ? symbol.variable().space().toString()
                  : operation.form().space())
              .equals("shared");
      address = operands.read(place.core(), shared ? Type.U32 : Type.U64);
    }

    boolean isRegular(long stride) {
      boolean near =
          stride > bytes && stride <= MAX_STRIDE && stride % bytes == 0 && bytes <= Integer.BYTES;
      return data.size() == 1 && (stride == bytes || near);
    }

    String regular(long stride) {
      StringBuilder out = new StringBuilder();
      for (int segment = 0; segment < geometry.segments(); segment++) {
        if (!isKnownAligned()) {
          out.append(
              "REQUIRE_SEGMENT_ALIGNED(%s, %s, %d, %d); "
                  .formatted(unalignedPart(segment), CValues.hex(offset), bytes, segment));
        }
        out.append(
            "u8 *const at%d = %s(%s, %s); "
                .formatted(
                    segment,
                    shared ? "SHARED_LANES" : "DEVICE_LANES",
                    firstAddress(segment),
                    CValues.hex(offset)));
        if (!shared && !inLoop && geometry.y() > 1) {
          out.append(
              "PREFETCH_FOR_NEXT_BLOCKS(at%d, %d, %d); ".formatted(segment, stride, loads ? 0 : 1));
        }
      }
      int lanes = geometry.lanesPerVector(laneType);
      List<String> places =
          Lanes.each(
              geometry.vectors(laneType),
              i ->
                  "at%d + %d, active, %d"
                      .formatted(
                          i * lanes / geometry.segment(),
                          i * lanes % geometry.segment() * stride,
                          i * lanes));
      if (loads) {
        Lanes loaded =
            new Lanes(
                laneType,
                Shape.Varying.ANY,
                places.stream()
                    .map(
                        place ->
                            stride == bytes
                                ? "load_%d(%s)".formatted(bytes, place)
                                : "load_strided(%s, %d, %d)".formatted(place, bytes, stride))
                    .toList());
        return out + deliver(element -> loaded);
      }
      List<String> vectors = algebra.conversions.vectors(bitsToStore(0));
      for (int i = 0; i < places.size(); i++) {
        out.append(
            stride == bytes
                ? "store_%d(%s, %s); ".formatted(bytes, places.get(i), vectors.get(i))
                : "store_strided_%d(%s, %d, %s); "
                    .formatted(bytes, places.get(i), stride, vectors.get(i)));
      }
      return out.toString();
    }

    private boolean isKnownAligned() {
      return address.shape() instanceof Shape.Linear linear
          && offset % bytes == 0
          && linear.zeros() >= Integer.numberOfTrailingZeros(bytes);
    }

    /** Leaving out an index that cannot misalign anything lets a loop test only once. */
    private String unalignedPart(int segment) {
      return address.shape() instanceof Shape.Indexed indexed && indexed.scale() % bytes != 0
          ? firstAddress(segment)
          : address.scalar(segment);
    }

    private String firstAddress(int segment) {
      if (!(address.shape() instanceof Shape.Indexed indexed)) {
        return address.scalar(segment);
      }
      return "(%s + unwrapped_%s(%s, %d, IN_SEGMENT(active, %d)) * %s)"
          .formatted(
              address.scalar(segment),
              indexed.signed() ? "s32" : "u32",
              address.indices().get(segment),
              indexed.index().stride(),
              segment,
              CValues.hex(indexed.scale()));
    }

    String scattered() {
      Lanes moved = algebra.binary("+", address, Lanes.constant(address.type(), offset));
      Lanes start = Lanes.uniform(Type.U64, shared ? "((u64)shared)" : "(-CB_VIEW_DISTANCE)");
      Lanes pointers =
          algebra.binary(
              "+",
              algebra.assign(shared ? algebra.conversions.varying(moved) : moved, Type.U64),
              start);
      String function = (loads ? "gather_" : "scatter_") + type.bytes() + "x" + data.size();
      definitions.add(
          "DEFINE_%s(%s, %s, %s, %d)\n"
              .formatted(
                  loads ? "GATHER" : "SCATTER", function, type.unsigned(), laneType, data.size()));
      StringBuilder out = new StringBuilder(scalars.array("pointers", pointers));
      out.append("LANE_ARRAY(" + laneType + ") data[" + data.size() + "]");
      if (!loads) {
        List<String> elements =
            Lanes.each(
                data.size(),
                i -> "{{" + String.join(", ", algebra.conversions.vectors(bitsToStore(i))) + "}}");
        out.append(" = {" + String.join(", ", elements) + "}");
      }
      out.append("; " + function + "(&pointers, active, data); ");

      return out
          + (loads ? deliver(element -> scalars.fromArray(laneType, "data[" + element + "]")) : "");
    }

    private Lanes bitsToStore(int element) {
      Lanes value = operands.read(data.get(element), type);
      return algebra.conversions.reinterpret(value, laneType);
    }

    private String deliver(IntFunction<Lanes> loaded) {
      Map<Value.Register, Lanes> results = new LinkedHashMap<>();
      for (int element = 0; element < data.size(); element++) {
        if (data.get(element) instanceof Value.Register register) {
          results.put(register, operands.registers.fromBits(loaded.apply(element), type));
        }
      }
      return operands.registers.write(results);
    }
  }
}
