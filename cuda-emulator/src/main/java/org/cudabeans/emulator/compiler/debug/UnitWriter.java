package org.cudabeans.emulator.compiler.debug;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.cudabeans.emulator.compiler.Location;
import org.cudabeans.emulator.dwarf.Dwarf;
import org.cudabeans.emulator.dwarf.Entry;
import org.cudabeans.emulator.dwarf.Section;
import org.cudabeans.emulator.ptx.PtxModule;
import org.jspecify.annotations.Nullable;

/** Writes nvcc's description of one unit's types and variables again, for the generated code. */
final class UnitWriter {
  private static final Set<Integer> REPLACED =
      Set.of(
          Dwarf.AT_SIBLING,
          Dwarf.AT_ADDRESS_CLASS,
          Dwarf.AT_FRAME_BASE,
          Dwarf.AT_STMT_LIST,
          Dwarf.AT_LOW_PC,
          Dwarf.AT_HIGH_PC,
          Dwarf.AT_RANGES,
          Dwarf.AT_LOCATION);
  private static final int INDEX_BYTES = 12;

  /** An attribute as it is written. */
  private record Attribute(int name, int form, String content) {}

  private final Assembly out;
  private final PtxModule module;
  private final List<Frame> frames;
  private final Whereabouts whereabouts;
  private final Section locationLists;
  private final Section rangeLists;
  private final Entry root;
  private final String start;
  private final Map<Integer, Entry> byOffset = new HashMap<>();
  private final Map<String, Integer> abbreviations = new LinkedHashMap<>();
  private final StringBuilder info = new StringBuilder();

  UnitWriter(Assembly out, PtxModule module, List<Frame> frames, Whereabouts whereabouts) {
    String ptx = module.text();
    this.out = out;
    this.module = module;
    this.frames = frames;
    this.whereabouts = whereabouts;
    locationLists = Section.in(ptx, ".debug_loc");
    rangeLists = Section.in(ptx, ".debug_ranges");
    root = Entry.unitOf(ptx);
    start = out.freshLabel();
    index(root);
  }

  private void index(Entry entry) {
    byOffset.put(entry.offset(), entry);
    entry.children().forEach(this::index);
  }

  void write() {
    List<Attribute> attributes = kept(root);
    attributes.add(
        new Attribute(
            Dwarf.AT_STMT_LIST,
            Dwarf.FORM_DATA4,
            ".4byte " + LineTable.write(out, module.files(), frames) + "\n"));
    // Addresses in lists count from here.
    attributes.add(address(Dwarf.AT_LOW_PC, "0"));
    open(root.tag(), attributes);
    indexType();
    root.children().forEach(child -> write(child, null, false));
    close();
    String table = out.freshLabel();
    StringBuilder tables = out.section(".debug_abbrev").append(table + ":\n");
    abbreviations.forEach(
        (layout, code) -> tables.append(".uleb128 " + code + ", " + layout + "0, 0\n"));
    tables.append(".byte 0\n");
    out.section(".debug_info")
        .append(start + ":\n" + out.counted(4, ".2byte 3\n.4byte " + table + "\n.byte 8\n" + info));
  }

  /** An entry for code that this kernel lacks stays without addresses, since others refer to it. */
  private void write(Entry entry, @Nullable Frame outer, boolean absent) {
    Frame frame = outer;
    if (entry.tag() == Dwarf.TAG_SUBPROGRAM) {
      String begin = entry.symbol(Dwarf.AT_LOW_PC);
      frame = frames.stream().filter(each -> each.label(begin) != null).findFirst().orElse(null);
    }
    if (entry.tag() == Dwarf.TAG_INLINED && (frame == null || isFromLibrary(entry))) {
      return;
    }
    List<Attribute> attributes = kept(entry);
    List<Attribute> code = frame == null ? List.of() : codeOf(entry, frame);
    attributes.addAll(code);
    if (entry.tag() == Dwarf.TAG_SUBPROGRAM && !code.isEmpty()) {
      // Arguments and results are not where the host's would be.
      attributes.removeIf(attribute -> attribute.name() == Dwarf.AT_TYPE);
      attributes.add(number(Dwarf.AT_CALLING_CONVENTION, Dwarf.CONVENTION_NO_CALL));
    }
    if (!absent) {
      whereIs(entry, frame).ifPresent(attributes::add);
    }
    info.append(start + "_" + entry.offset() + ":\n");
    open(entry.tag(), attributes);
    for (Entry child : entry.children()) {
      write(child, frame, entry.tag() == Dwarf.TAG_SUBPROGRAM ? frame == null : absent);
    }
    if (!code.isEmpty() && entry.tag() != Dwarf.TAG_LEXICAL_BLOCK) {
      builtInVariables();
    }
    close();
  }

  private boolean isFromLibrary(Entry entry) {
    if (entry.attributes().get(Dwarf.AT_DECL_FILE) instanceof Entry.Fixed file) {
      return new Location(module.files().getOrDefault((int) file.word().number(), ""), 0)
          .inLibrary();
    }
    Entry.Content origin =
        entry
            .attributes()
            .getOrDefault(Dwarf.AT_ABSTRACT_ORIGIN, entry.attributes().get(Dwarf.AT_SPECIFICATION));
    return origin instanceof Entry.Reference reference
        && isFromLibrary(Objects.requireNonNull(byOffset.get(reference.offset())));
  }

  private List<Attribute> kept(Entry entry) {
    List<Attribute> attributes = new ArrayList<>();
    entry
        .attributes()
        .forEach(
            (name, content) -> {
              if (!REPLACED.contains(name)) {
                attributes.add(copy(name, content));
              }
            });
    return attributes;
  }

  private Attribute copy(int name, Entry.Content content) {
    if (content instanceof Entry.Fixed fixed) {
      return new Attribute(
          name,
          fixed.form(),
          (fixed.size() == 1 ? ".byte " : "." + fixed.size() + "byte ")
              + fixed.word().number()
              + "\n");
    }
    if (content instanceof Entry.Signed signed) {
      return number(name, signed.number());
    }
    if (content instanceof Entry.Text text) {
      return new Attribute(name, Dwarf.FORM_STRING, Assembly.string(text.text()));
    }
    if (content instanceof Entry.Reference reference) {
      return reference(name, String.valueOf(reference.offset()));
    }
    StringBuilder bytes = new StringBuilder();
    for (Section block = ((Entry.Block) content).bytes(); block.hasMore(); ) {
      bytes.append(".byte " + block.nextByte() + "\n");
    }
    return block(name, bytes.toString());
  }

  private List<Attribute> codeOf(Entry entry, Frame frame) {
    if (entry.tag() == Dwarf.TAG_SUBPROGRAM) {
      return List.of(
          address(Dwarf.AT_LOW_PC, frame.start()), address(Dwarf.AT_HIGH_PC, frame.end()));
    }
    if (entry.attributes().get(Dwarf.AT_RANGES) instanceof Entry.Fixed list) {
      return List.of(list(Dwarf.AT_RANGES, rangeLists.from((int) list.word().number()), frame));
    }
    String low = frame.label(entry.symbol(Dwarf.AT_LOW_PC));
    String high = frame.label(entry.symbol(Dwarf.AT_HIGH_PC));
    return low == null || high == null
        ? List.of()
        : List.of(address(Dwarf.AT_LOW_PC, low), address(Dwarf.AT_HIGH_PC, high));
  }

  private Optional<Attribute> whereIs(Entry entry, @Nullable Frame frame) {
    Entry.Content place = entry.attributes().get(Dwarf.AT_LOCATION);
    if (place instanceof Entry.Block expression) {
      return Optional.ofNullable(whereabouts.translate(expression.bytes(), frame))
          .map(translated -> block(Dwarf.AT_LOCATION, translated));
    }
    return place instanceof Entry.Fixed list && frame != null
        ? Optional.of(
            list(Dwarf.AT_LOCATION, locationLists.from((int) list.word().number()), frame))
        : Optional.empty();
  }

  /** A list of ranges of code, each with an expression if it is about a variable. */
  private Attribute list(int name, Section list, Frame frame) {
    String label = out.freshLabel();
    boolean located = name == Dwarf.AT_LOCATION;
    StringBuilder section =
        out.section(located ? ".debug_loc" : ".debug_ranges").append(label + ":\n");
    for (String from = list.word(8).symbol(); from != null; from = list.word(8).symbol()) {
      String low = frame.label(from);
      String high = frame.label(list.word(8).symbol());
      String expression =
          located ? whereabouts.translate(list.take((int) list.word(2).number()), frame) : "";
      if (low != null && high != null && expression != null) {
        section.append(
            ".8byte " + low + ", " + high + "\n" + (located ? out.counted(2, expression) : ""));
      }
    }
    section.append(".8byte 0, 0\n");
    return new Attribute(name, Dwarf.FORM_DATA4, ".4byte " + label + "\n");
  }

  private void indexType() {
    info.append(start + "_unsigned:\n");
    open(
        Dwarf.TAG_BASE_TYPE,
        List.of(
            name("unsigned int"),
            number(Dwarf.AT_ENCODING, Dwarf.ENCODING_UNSIGNED),
            number(Dwarf.AT_BYTE_SIZE, Integer.BYTES)));
    close();
    info.append(start + "_index:\n");
    open(Dwarf.TAG_STRUCTURE, List.of(name("uint3"), number(Dwarf.AT_BYTE_SIZE, INDEX_BYTES)));
    for (int axis = 0; axis < 3; axis++) {
      open(
          Dwarf.TAG_MEMBER,
          List.of(
              name("xyz".substring(axis, axis + 1)),
              reference(Dwarf.AT_TYPE, "unsigned"),
              number(Dwarf.AT_MEMBER_LOCATION, (long) axis * Integer.BYTES)));
      close();
    }
    close();
  }

  /** Each function has its own, since they mean nothing in host code. */
  private void builtInVariables() {
    builtIn("threadIdx", Frame.Pointer.THREAD_INDEX, 0);
    builtIn("blockIdx", Frame.Pointer.BLOCK_INDEX, 0);
    builtIn("blockDim", Frame.Pointer.BLOCK_INDEX, INDEX_BYTES);
    builtIn("gridDim", Frame.Pointer.BLOCK_INDEX, 2 * INDEX_BYTES);
  }

  private void builtIn(String name, Frame.Pointer pointer, int offset) {
    open(
        Dwarf.TAG_VARIABLE,
        List.of(
            name(name),
            reference(Dwarf.AT_TYPE, "index"),
            block(Dwarf.AT_LOCATION, Whereabouts.pointer(pointer, offset))));
    close();
  }

  /** Every entry is said to have children. */
  private void open(int tag, List<Attribute> attributes) {
    StringBuilder layout = new StringBuilder(tag + ", 1, ");
    attributes.forEach(
        attribute -> layout.append(attribute.name() + ", " + attribute.form() + ", "));
    abbreviations.putIfAbsent(layout.toString(), abbreviations.size() + 1);
    info.append(".uleb128 " + abbreviations.get(layout.toString()) + "\n");
    attributes.forEach(attribute -> info.append(attribute.content()));
  }

  private void close() {
    info.append(".byte 0\n");
  }

  private static Attribute name(String text) {
    return new Attribute(Dwarf.AT_NAME, Dwarf.FORM_STRING, Assembly.string(text));
  }

  private static Attribute number(int name, long value) {
    return new Attribute(name, Dwarf.FORM_SDATA, ".sleb128 " + value + "\n");
  }

  private static Attribute address(int name, String label) {
    return new Attribute(name, Dwarf.FORM_ADDR, ".8byte " + label + "\n");
  }

  private Attribute reference(int name, String target) {
    return new Attribute(
        name, Dwarf.FORM_REF4, ".4byte " + start + "_" + target + " - " + start + "\n");
  }

  private Attribute block(int name, String content) {
    return new Attribute(name, Dwarf.FORM_BLOCK2, out.counted(2, content));
  }
}
