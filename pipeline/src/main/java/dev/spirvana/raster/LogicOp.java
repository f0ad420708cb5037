package dev.spirvana.raster;

/** Bitwise combinations of a fragment and an attachment, in Vulkan's order. */
public enum LogicOp {
  CLEAR,
  AND,
  AND_REVERSE,
  COPY,
  AND_INVERTED,
  NO_OP,
  XOR,
  OR,
  NOR,
  EQUIVALENT,
  INVERT,
  OR_REVERSE,
  COPY_INVERTED,
  OR_INVERTED,
  NAND,
  SET
}
