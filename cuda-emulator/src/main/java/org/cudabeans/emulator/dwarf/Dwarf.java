package org.cudabeans.emulator.dwarf;

/** Numbers from the DWARF standard. */
public final class Dwarf {
  public static final int TAG_LEXICAL_BLOCK = 0x0b;
  public static final int TAG_MEMBER = 0x0d;
  public static final int TAG_STRUCTURE = 0x13;
  public static final int TAG_INLINED = 0x1d;
  public static final int TAG_BASE_TYPE = 0x24;
  public static final int TAG_SUBPROGRAM = 0x2e;
  public static final int TAG_VARIABLE = 0x34;

  public static final int AT_SIBLING = 0x01;
  public static final int AT_LOCATION = 0x02;
  public static final int AT_NAME = 0x03;
  public static final int AT_BYTE_SIZE = 0x0b;
  public static final int AT_STMT_LIST = 0x10;
  public static final int AT_LOW_PC = 0x11;
  public static final int AT_HIGH_PC = 0x12;
  public static final int AT_ABSTRACT_ORIGIN = 0x31;
  public static final int AT_ADDRESS_CLASS = 0x33;
  public static final int AT_CALLING_CONVENTION = 0x36;
  public static final int AT_MEMBER_LOCATION = 0x38;
  public static final int AT_DECL_FILE = 0x3a;
  public static final int AT_ENCODING = 0x3e;
  public static final int AT_FRAME_BASE = 0x40;
  public static final int AT_SPECIFICATION = 0x47;
  public static final int AT_TYPE = 0x49;
  public static final int AT_RANGES = 0x55;

  public static final int FORM_ADDR = 0x01;
  public static final int FORM_BLOCK2 = 0x03;
  public static final int FORM_DATA2 = 0x05;
  public static final int FORM_DATA4 = 0x06;
  public static final int FORM_DATA8 = 0x07;
  public static final int FORM_STRING = 0x08;
  public static final int FORM_BLOCK = 0x09;
  public static final int FORM_BLOCK1 = 0x0a;
  public static final int FORM_DATA1 = 0x0b;
  public static final int FORM_FLAG = 0x0c;
  public static final int FORM_SDATA = 0x0d;
  public static final int FORM_UDATA = 0x0f;
  public static final int FORM_REF4 = 0x13;
  public static final int FORM_SEC_OFFSET = 0x17;
  public static final int FORM_EXPRLOC = 0x18;
  public static final int FORM_FLAG_PRESENT = 0x19;

  public static final int OP_ADDR = 0x03;
  public static final int OP_DEREF = 0x06;
  public static final int OP_CONSTU = 0x10;
  public static final int OP_CONSTS = 0x11;
  public static final int OP_MINUS = 0x1c;
  public static final int OP_PLUS = 0x22;
  public static final int OP_PLUS_UCONST = 0x23;
  public static final int OP_BREG0 = 0x70;
  public static final int OP_REGX = 0x90;
  public static final int OP_BREGX = 0x92;
  public static final int OP_PIECE = 0x93;
  public static final int OP_NOP = 0x96;
  public static final int OP_STACK_VALUE = 0x9f;

  public static final int ENCODING_UNSIGNED = 8;
  public static final int CONVENTION_NO_CALL = 3;

  private Dwarf() {}
}
