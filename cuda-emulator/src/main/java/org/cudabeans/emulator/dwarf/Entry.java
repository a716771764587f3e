package org.cudabeans.emulator.dwarf;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.cudabeans.emulator.ptx.PtxException;
import org.jspecify.annotations.Nullable;

/**
 * A debugging information entry.
 *
 * @param offset its place in its unit, by which others refer to it
 */
public record Entry(int offset, int tag, Map<Integer, Content> attributes, List<Entry> children) {
  /** What an attribute holds. */
  public sealed interface Content {}

  /** A number or an address, in one of the forms of a fixed size. */
  public record Fixed(int form, int size, Section.Word word) implements Content {}

  public record Signed(long number) implements Content {}

  public record Text(String text) implements Content {}

  public record Reference(int offset) implements Content {}

  public record Block(Section bytes) implements Content {}

  private record Abbreviation(int tag, boolean hasChildren, Map<Integer, Integer> forms) {}

  private static final int UNIT_HEADER_BYTES = 11;

  /** Reads the one compilation unit that nvcc writes, in DWARF 2 to 4. */
  public static Entry unitOf(String ptx) {
    Map<Long, Abbreviation> abbreviations = new HashMap<>();
    Section table = Section.in(ptx, ".debug_abbrev");
    for (long code = table.unsigned(); code != 0; code = table.unsigned()) {
      Abbreviation abbreviation =
          new Abbreviation((int) table.unsigned(), table.nextByte() != 0, new LinkedHashMap<>());
      for (int name = (int) table.unsigned(), form = (int) table.unsigned();
          name != 0;
          name = (int) table.unsigned(), form = (int) table.unsigned()) {
        abbreviation.forms().put(name, form);
      }
      abbreviations.put(code, abbreviation);
    }
    return Objects.requireNonNull(
        read(Section.in(ptx, ".debug_info").from(UNIT_HEADER_BYTES), abbreviations));
  }

  private static @Nullable Entry read(Section info, Map<Long, Abbreviation> abbreviations) {
    int offset = info.position();
    Abbreviation abbreviation = info.hasMore() ? abbreviations.get(info.unsigned()) : null;
    if (abbreviation == null) {
      return null;
    }
    Entry entry = new Entry(offset, abbreviation.tag(), new LinkedHashMap<>(), new ArrayList<>());
    abbreviation.forms().forEach((name, form) -> entry.attributes.put(name, contentIn(info, form)));
    while (abbreviation.hasChildren()) {
      Entry child = read(info, abbreviations);
      if (child == null) {
        break;
      }
      entry.children.add(child);
    }
    return entry;
  }

  private static Content contentIn(Section info, int form) {
    return switch (form) {
      case Dwarf.FORM_ADDR, Dwarf.FORM_DATA8 -> new Fixed(form, 8, info.word(8));
      case Dwarf.FORM_DATA4, Dwarf.FORM_SEC_OFFSET -> new Fixed(Dwarf.FORM_DATA4, 4, info.word(4));
      case Dwarf.FORM_DATA2 -> new Fixed(form, 2, info.word(2));
      case Dwarf.FORM_DATA1, Dwarf.FORM_FLAG -> new Fixed(form, 1, info.word(1));
      case Dwarf.FORM_FLAG_PRESENT -> new Fixed(Dwarf.FORM_FLAG, 1, new Section.Word(null, 1));
      case Dwarf.FORM_SDATA -> new Signed(info.signed());
      case Dwarf.FORM_UDATA -> new Signed(info.unsigned());
      case Dwarf.FORM_STRING -> new Text(info.string());
      case Dwarf.FORM_REF4 -> new Reference((int) info.word(4).number());
      case Dwarf.FORM_BLOCK1 -> new Block(info.take(info.nextByte()));
      case Dwarf.FORM_BLOCK2 -> new Block(info.take((int) info.word(2).number()));
      case Dwarf.FORM_BLOCK, Dwarf.FORM_EXPRLOC -> new Block(info.take((int) info.unsigned()));
      default -> throw new PtxException("its debug information has the unknown form " + form);
    };
  }

  /** The symbol that an attribute names, if it does. */
  public @Nullable String symbol(int attribute) {
    return attributes.get(attribute) instanceof Fixed fixed ? fixed.word().symbol() : null;
  }
}
