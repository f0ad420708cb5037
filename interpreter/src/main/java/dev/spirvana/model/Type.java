package dev.spirvana.model;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.SmallFloats;
import dev.spirvana.resource.Buffer;
import dev.spirvana.spirv.Decoration;
import dev.spirvana.spirv.Dim;
import dev.spirvana.spirv.ImageFormat;
import dev.spirvana.spirv.StorageClass;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A SPIR-V type. A value of it is a flat list of {@link #words} words, in the order of its members,
 * columns and components. A number narrower than a word is zero-extended; one of 64 bits has its
 * low word first; a truth value is 0 or -1.
 */
public sealed interface Type {
  /** Saturates at {@link Integer#MAX_VALUE}. */
  int words();

  /** The number of components, columns, elements or members; 0 for others and runtime arrays. */
  default int length() {
    return 0;
  }

  /** The innermost elements of nested arrays, with one for a runtime array; 1 for other types. */
  default int flatLength() {
    return this instanceof Array array
        ? Math.max(1, array.length()) * array.element().flatLength()
        : 1;
  }

  /** The type of a component, column, element or member. */
  default Type child(int index) {
    throw new InvalidInputException(this + " has no parts to index");
  }

  /** Where a child's words start in a value. */
  default int wordOffset(int index) {
    return index * child(index).words();
  }

  /** The component type of a scalar, vector or matrix. */
  default Scalar scalar() {
    throw new InvalidInputException("expected a scalar, vector or matrix, not " + this);
  }

  /** What the bits of a scalar mean. */
  enum Kind {
    BOOL,
    SINT,
    UINT,
    FLOAT
  }

  /** Void, and the types of functions. */
  record Nothing() implements Type {
    @Override
    public int words() {
      return 0;
    }

    @Override
    public String toString() {
      return "void";
    }
  }

  /** A number or, with a width of 32, a truth value. */
  record Scalar(Kind kind, int width) implements Type {
    @Override
    public int words() {
      return width == 64 ? 2 : 1;
    }

    @Override
    public Scalar scalar() {
      return this;
    }

    /**
     * The number in a word or pair of words: a Boolean, Long, BigInteger (past 2^63), Float or
     * Double.
     */
    public Object decode(long bits) {
      int unused = 64 - width;
      return switch (kind) {
        case BOOL -> (int) bits != 0;
        case SINT -> bits << unused >> unused;
        case UINT ->
            width == 64 && bits < 0
                ? new BigInteger(Long.toUnsignedString(bits))
                : (Object) (bits << unused >>> unused);
        case FLOAT ->
            width == 64
                ? (Object) Double.longBitsToDouble(bits)
                : (Object)
                    Float.intBitsToFloat(
                        width == 32
                            ? (int) bits
                            : SmallFloats.fromHalf(new Builder().integer((int) bits))
                                .bits()
                                .constantValue());
      };
    }

    /** The bits of the float of this width that is nearest to a value. */
    public long encodeFloat(double value) {
      return switch (width) {
        case 64 -> Double.doubleToRawLongBits(value);
        case 32 -> Integer.toUnsignedLong(Float.floatToRawIntBits((float) value));
        default ->
            SmallFloats.toHalf(new Builder().real(0).toDouble().constant(value)).constantValue();
      };
    }

    @Override
    public String toString() {
      String name = kind == Kind.SINT ? "int" : kind.name().toLowerCase(Locale.ROOT);
      return width == 32
          ? name
          : name.equals("float") && width == 64 ? "double" : name + width + "_t";
    }
  }

  /** From two to four scalars. */
  record Vector(Scalar scalar, int length) implements Type {
    @Override
    public int words() {
      return length * scalar.words();
    }

    @Override
    public Type child(int index) {
      return scalar;
    }

    @Override
    public String toString() {
      return prefix(scalar) + "vec" + length;
    }
  }

  /** From two to four columns. */
  record Matrix(Vector column, int length) implements Type {
    @Override
    public int words() {
      return length * column.words();
    }

    @Override
    public Type child(int index) {
      return column;
    }

    @Override
    public Scalar scalar() {
      return column.scalar();
    }

    @Override
    public String toString() {
      return prefix(scalar())
          + "mat"
          + length
          + (length == column.length() ? "" : "x" + column.length());
    }
  }

  private static String prefix(Scalar scalar) {
    String letter = scalar.toString().substring(0, 1);
    return letter.equals("d")
        ? letter
        : scalar.width() != 32 ? letter + scalar.width() : letter.equals("f") ? "" : letter;
  }

  /**
   * Elements of one type.
   *
   * @param length 0 for a runtime array
   * @param stride in bytes; 0 if the module gives none
   */
  record Array(Type element, int length, int stride) implements Type {
    @Override
    public int words() {
      return (int) Math.min(Integer.MAX_VALUE, (long) length * element.words());
    }

    @Override
    public Type child(int index) {
      return element;
    }

    @Override
    public String toString() {
      return element + "[" + (length == 0 ? "" : length) + "]";
    }
  }

  /** A member of a struct; its name is empty if the module has none. */
  record Member(String name, Type type, Decorations decorations, int wordOffset) {}

  /** Members of any types. Two structs are equal if they have the same id. */
  record Struct(int id, String name, List<Member> members, Decorations decorations, int words)
      implements Type {
    @Override
    public int length() {
      return members.size();
    }

    @Override
    public Type child(int index) {
      if (index < 0 || index >= members.size()) {
        throw new InvalidInputException(this + " has no member " + index);
      }
      return members.get(index).type();
    }

    @Override
    public int wordOffset(int index) {
      return members.get(index).wordOffset();
    }

    /** Whether it is the type of a buffer or of a group of inputs or outputs. */
    public boolean isBlock() {
      return decorations.has(Decoration.Block) || decorations.has(Decoration.BufferBlock);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Struct struct && id == struct.id;
    }

    @Override
    public int hashCode() {
      return id;
    }

    @Override
    public String toString() {
      return name.isEmpty() ? "struct %" + id : name;
    }
  }

  /**
   * A value is three words: a region (or, if lane-private, the variable's id), a byte offset, and
   * whether every index on the way was in bounds.
   *
   * @param pointee a type's id, since a struct may point to itself
   * @param stride in bytes, for pointer arithmetic; 0 if the module gives none
   */
  record Pointer(StorageClass storage, int pointee, int stride) implements Type {
    @Override
    public int words() {
      return 3;
    }

    @Override
    public String toString() {
      return storage + " pointer";
    }
  }

  /**
   * A value is the region of a descriptor.
   *
   * @param storage whether it is read and written without a sampler
   */
  record Image(
      Scalar texel,
      Dim dim,
      boolean arrayed,
      boolean multisampled,
      boolean storage,
      ImageFormat format)
      implements Type {
    @Override
    public int words() {
      return 1;
    }

    /** The number of coordinates within one layer or face. */
    public int axes() {
      return switch (dim) {
        case Dim1D, Buffer -> 1;
        case Dim3D -> 3;
        default -> 2;
      };
    }

    @Override
    public String toString() {
      String kind =
          dim == Dim.SubpassData
              ? "subpassInput"
              : (storage ? "image" : "texture") + dim.name().replace("Dim", "");
      return prefix(texel) + kind + (multisampled ? "MS" : "") + (arrayed ? "Array" : "");
    }
  }

  /** A value is the region of a descriptor. */
  record Sampler() implements Type {
    @Override
    public int words() {
      return 1;
    }

    @Override
    public String toString() {
      return "sampler";
    }
  }

  /** A value is an image's and then a sampler's. */
  record SampledImage(Image image) implements Type {
    @Override
    public int words() {
      return 2;
    }

    @Override
    public String toString() {
      return image.toString().replace("texture", "sampler");
    }
  }
}
