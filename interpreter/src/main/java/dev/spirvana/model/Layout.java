package dev.spirvana.model;

import dev.spirvana.spirv.Decoration;

/**
 * A type and how it lies in memory. An explicit layout follows the module's offsets and strides. A
 * packed one has the words of a value one after another.
 *
 * @param majorStride the bytes between a matrix's columns or, if row-major, its rows; 0 if packed
 * @param rowMajor for a matrix, an array of them, or a column of one
 */
public record Layout(Type type, boolean explicit, int majorStride, boolean rowMajor) {
  /** Receives each scalar, pointer or handle of a value. */
  @FunctionalInterface
  public interface Visitor {
    void visit(Type leaf, int byteOffset);
  }

  public static Layout explicit(Type type) {
    return new Layout(type, true, 0, false);
  }

  public static Layout packed(Type type) {
    return new Layout(type, false, 0, false);
  }

  public Layout child(int index) {
    Type child = type.child(index);
    if (explicit && type instanceof Type.Struct struct) {
      Decorations member = struct.members().get(index).decorations();
      return new Layout(
          child, true, member.get(Decoration.MatrixStride, 0), member.has(Decoration.RowMajor));
    }
    return new Layout(child, explicit, majorStride, rowMajor);
  }

  /** The byte offset of a child. */
  public int offset(int index) {
    if (type instanceof Type.Struct struct) {
      int packed = 4 * struct.wordOffset(index);
      return explicit
          ? struct.members().get(index).decorations().get(Decoration.Offset, packed)
          : packed;
    }
    return index * stride();
  }

  /** The bytes between the children of an array, matrix or vector. */
  public int stride() {
    int declared = 0;
    if (explicit && type instanceof Type.Array array) {
      declared = array.stride();
    } else if (explicit && type instanceof Type.Matrix) {
      declared = rowMajor ? type.scalar().width() / 8 : majorStride;
    } else if (rowMajor && type instanceof Type.Vector) {
      declared = majorStride;
    }
    return declared != 0 ? declared : child(0).size();
  }

  /** The bytes up to the end of the last child; a runtime array counts as empty. Saturates. */
  public int size() {
    long size;
    if (!explicit) {
      size = 4L * type.words();
    } else if (type instanceof Type.Scalar scalar) {
      size = scalar.width() / 8;
    } else if (type instanceof Type.Pointer) {
      size = 8;
    } else if (type instanceof Type.Struct) {
      size = 0;
      int last = -1;
      for (int i = 0; i < type.length(); i++) {
        last = last < 0 || offset(i) >= offset(last) ? i : last;
      }
      size += last < 0 ? 0 : Integer.toUnsignedLong(offset(last)) + child(last).size();
    } else if (type.length() == 0) {
      size = 0;
    } else {
      int element = child(0).size();
      boolean dense = type instanceof Type.Array array && array.stride() == 0;
      size = (type.length() - 1) * Integer.toUnsignedLong(dense ? element : stride()) + element;
    }
    return (int) Math.min(size, Integer.MAX_VALUE);
  }

  /** Visits the leaves in the order of a value's words. */
  public void forEachLeaf(int byteOffset, Visitor visitor) {
    boolean composite =
        type.length() > 0 || type instanceof Type.Array || type instanceof Type.Struct;
    if (!composite) {
      visitor.visit(type, byteOffset);
    }
    for (int i = 0; type.words() > 0 && i < type.length(); i++) {
      child(i).forEachLeaf(byteOffset + offset(i), visitor);
    }
  }
}
