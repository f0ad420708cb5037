package dev.spirvana.conformance.internal.script;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.Type;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Channel;
import dev.spirvana.resource.Format;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the numbers of one element of a buffer lie in memory.
 *
 * @param size the bytes up to the end of the last number, which is where a struct may go on
 * @param stride the bytes from one element to the next
 * @param format the texel or vertex format with the same components, if there is one
 */
public record DataType(
    List<Field> fields, int size, int alignment, int stride, @Nullable Format format) {
  /** The most numbers in one element. */
  private static final int MAX_FIELDS = 4096;

  /** The most bytes in one element. */
  public static final int MAX_BYTES = 1 << 20;

  private static final int STD140_ALIGNMENT = 16;

  /** One number of an element. */
  public record Field(int offset, Type.Scalar scalar) {}

  /** A scalar or a vector. Three components take the room of four. */
  public static DataType vector(Type.Scalar scalar, int components) {
    int bytes = scalar.width() / 8;
    int room = bytes * (components == 3 ? 4 : components);
    return new DataType(
        run(scalar, components), bytes * components, room, room, format(scalar, components));
  }

  /**
   * Texels as raw numbers: a packed texel is one integer, and a depth texel leaves out its stencil.
   */
  public static DataType of(Format format) {
    Channel first = format.channels().get(0);
    boolean packed = format.name().contains("_PACK");
    int bits = packed ? 8 * format.bytes() : first.bits() == 24 ? 32 : first.bits();
    Type.Kind kind =
        packed || !first.encoding().isSigned()
            ? Type.Kind.UINT
            : first.encoding() == Channel.Encoding.SFLOAT ? Type.Kind.FLOAT : Type.Kind.SINT;
    DataType vector =
        vector(
            new Type.Scalar(kind, bits),
            packed || format.hasDepth() ? 1 : format.channels().size());
    // Shaders see wide components as vectors, so only narrow ones lie as tightly as texels do.
    return new DataType(
        vector.fields,
        vector.size,
        vector.alignment,
        bits >= 32 ? vector.stride : vector.size,
        format);
  }

  private static List<Field> run(Type.Scalar scalar, int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> new Field(i * scalar.width() / 8, scalar))
        .toList();
  }

  private static Format format(Type.Scalar scalar, int components) {
    String channels =
        IntStream.range(0, components)
            .mapToObj(i -> "RGBA".charAt(i) + "" + scalar.width())
            .collect(Collectors.joining());
    return Format.valueOf(
        channels + "_" + (scalar.kind() == Type.Kind.FLOAT ? "SFLOAT" : scalar.kind()));
  }

  /** This type as the element of an array or the column of a matrix. */
  public DataType asElement(boolean std140) {
    if (!std140) {
      return this;
    }
    int aligned = Math.max(alignment, STD140_ALIGNMENT);
    return new DataType(fields, size, aligned, roundUp(stride, aligned), format);
  }

  /** So many elements, {@code step} bytes apart. */
  public DataType repeated(int count, int step) {
    if (step < size) {
      throw new InvalidInputException(
          "a stride of " + step + " bytes is too short for an element of " + size);
    }
    checkLimits((long) count * fields.size(), (long) count * step);
    List<Field> all = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      all.addAll(fieldsAt(i * step));
    }
    return new DataType(List.copyOf(all), count * step, alignment, count * step, null);
  }

  /** A struct with no members yet. */
  public static DataType emptyStruct(boolean std140) {
    return new DataType(List.of(), 0, std140 ? STD140_ALIGNMENT : 1, 0, null);
  }

  /** This struct with one more member, at a given offset or else the next aligned one. */
  public DataType plus(DataType member, @Nullable Integer offset) {
    int at = offset == null ? roundUp(size, member.alignment) : offset;
    if (at < size) {
      throw new InvalidInputException(
          "offset " + at + " overlaps the member before, which ends at " + size);
    }
    checkLimits(fields.size() + member.fields.size(), (long) at + member.size);
    int aligned = Math.max(alignment, member.alignment);
    List<Field> all = Stream.concat(fields.stream(), member.fieldsAt(at).stream()).toList();
    return new DataType(all, at + member.size, aligned, roundUp(at + member.size, aligned), null);
  }

  /** The byte offset of a buffer's n-th number. */
  public long offsetOf(int index) {
    return (long) (index / fields.size()) * stride + fields.get(index % fields.size()).offset();
  }

  /** The type of a buffer's n-th number. */
  public Type.Scalar scalarOf(int index) {
    return fields.get(index % fields.size()).scalar();
  }

  /** The elements that hold so many numbers. */
  public int elementsFor(int numbers) {
    return (numbers + fields.size() - 1) / fields.size();
  }

  /** The bits of a buffer's n-th number, counting from byte {@code base}. */
  public long read(Buffer buffer, int base, int index) {
    return buffer.get(base + (int) offsetOf(index), scalarOf(index).width() / 8);
  }

  /** The reverse of {@link #read}. */
  public void write(Buffer buffer, int base, int index, long bits) {
    buffer.set(base + (int) offsetOf(index), scalarOf(index).width() / 8, bits);
  }

  private List<Field> fieldsAt(int offset) {
    return fields.stream()
        .map(field -> new Field(offset + field.offset(), field.scalar()))
        .toList();
  }

  private static void checkLimits(long numbers, long bytes) {
    if (numbers > MAX_FIELDS || bytes > MAX_BYTES) {
      throw new InvalidInputException(
          "a type is limited to %d numbers and %d bytes; make the buffer longer instead"
              .formatted(MAX_FIELDS, MAX_BYTES));
    }
  }

  private static int roundUp(int value, int multiple) {
    return (value + multiple - 1) / multiple * multiple;
  }
}
