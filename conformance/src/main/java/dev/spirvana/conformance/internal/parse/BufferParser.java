package dev.spirvana.conformance.internal.parse;

import dev.spirvana.conformance.internal.script.BufferSpec;
import dev.spirvana.conformance.internal.script.BufferSpec.Extent;
import dev.spirvana.conformance.internal.script.DataType;
import dev.spirvana.conformance.internal.script.Values;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.Type;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import dev.spirvana.source.Source;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;

/** Reads {@code BUFFER} and {@code IMAGE} declarations. */
final class BufferParser {
  private static final int MAX_LEVELS = 16;

  private final Tokens tokens;
  private final AmberTypes types;
  private final DataFiles files;
  private final Map<String, Consumer<BufferSpec>> options;
  private final Map<String, Consumer<BufferSpec>> initializers;

  BufferParser(Tokens tokens, AmberTypes types, DataFiles files) {
    this.tokens = tokens;
    this.types = types;
    this.files = files;
    this.initializers =
        Map.ofEntries(
            Map.entry("DATA", this::data),
            Map.entry("FILL", this::fill),
            Map.entry("SERIES_FROM", this::series),
            Map.entry("FILE", this::file));
    // The dimensions are implied by the extents, and by how shaders declare the image.
    Consumer<BufferSpec> implied = buffer -> {};
    Map<String, Consumer<BufferSpec>> all = new HashMap<>(initializers);
    all.putAll(Map.of("DIM_1D", implied, "DIM_2D", implied, "DIM_3D", implied));
    all.put("DATA_TYPE", buffer -> buffer.setType(dataType()));
    all.put("FORMAT", buffer -> buffer.setType(DataType.of(Format.named(tokens.word("a format")))));
    all.put("SIZE", buffer -> buffer.setCount(tokens.natural("the number of elements")));
    all.put(
        "WIDTH",
        buffer ->
            buffer.setExtent(
                new Extent(extent(), buffer.extent().height(), buffer.extent().depth())));
    all.put(
        "HEIGHT",
        buffer ->
            buffer.setExtent(
                new Extent(buffer.extent().width(), extent(), buffer.extent().depth())));
    all.put(
        "DEPTH",
        buffer ->
            buffer.setExtent(
                new Extent(buffer.extent().width(), buffer.extent().height(), extent())));
    all.put(
        "MIP_LEVELS",
        buffer -> buffer.setLevels(tokens.integer("the number of levels", 1, MAX_LEVELS)));
    all.put(
        "SAMPLES",
        buffer ->
            buffer.setSamples(
                tokens.choose(
                    "the number of samples",
                    Map.of("1", 1, "2", 2, "4", 4, "8", 8, "16", 16, "32", 32, "64", 64))));
    this.options = Map.copyOf(all);
  }

  /**
   * Reads what follows either keyword. Options come in any order, and then perhaps the contents.
   */
  BufferSpec parse(boolean image) {
    DataType unset = DataType.emptyStruct(false);
    BufferSpec buffer = new BufferSpec(tokens.word("a name"), tokens.line(), unset);
    boolean filled = false;
    while (!tokens.atEndOfLine()) {
      if (initializers.containsKey(tokens.peek())) {
        if (buffer.type().equals(unset)) {
          throw tokens.unexpected("DATA_TYPE or FORMAT");
        }
        filled = true;
      } else if (filled && !Set.of("MIP_LEVELS", "SAMPLES").contains(tokens.peek())) {
        tokens.endLine();
      }
      tokens.choose("an option", options).accept(buffer);
    }
    if (buffer.type().equals(unset) || (image && buffer.count() == 0)) {
      throw tokens.unexpected(buffer.type().equals(unset) ? "DATA_TYPE or FORMAT" : "WIDTH");
    }
    return buffer;
  }

  private int extent() {
    return tokens.integer("an extent", 1, Integer.MAX_VALUE);
  }

  private DataType dataType() {
    String name = tokens.word("a data type");
    return types.element(name, !tokens.accept("STD430") && tokens.accept("STD140"));
  }

  private void data(BufferSpec buffer) {
    Values values =
        Numbers.values(
            tokens,
            buffer.type(),
            () -> tokens.inBlock("the DATA of " + Tokens.quote(buffer.name())));
    if (buffer.count() == 0) {
      buffer.setCount(values.elements());
    } else if (buffer.count() != values.elements()) {
      throw new InvalidInputException(
          "%s has %d elements, but its DATA has %d"
              .formatted(Tokens.quote(buffer.name()), buffer.count(), values.elements()));
    }
    buffer.setContents(bytes -> values.writeTo(bytes, 0));
  }

  private void fill(BufferSpec buffer) {
    String word = tokens.word("the number to fill with");
    DataType type = buffer.type();
    long[] bits =
        type.fields().stream().mapToLong(field -> lenient(field.scalar(), word)).toArray();
    if (Arrays.stream(bits).anyMatch(value -> value != 0)) {
      generate(buffer, () -> index -> bits[index % bits.length]);
    }
  }

  /** As {@link Numbers#bits}, but an integer may be written as {@code 0.0}. */
  private static long lenient(Type.Scalar type, String word) {
    return type.kind() == Type.Kind.FLOAT || Numbers.isInteger(word)
        ? Numbers.bits(type, word)
        : (long) Numbers.real(word);
  }

  private void series(BufferSpec buffer) {
    if (buffer.type().fields().size() != 1) {
      throw new InvalidInputException("SERIES_FROM needs a scalar data type");
    }
    Type.Scalar type = buffer.type().scalarOf(0);
    String start = tokens.word("the first number");
    tokens.expect("INC_BY");
    String step = tokens.word("the increment");
    if (type.kind() == Type.Kind.FLOAT) {
      double first = Numbers.real(start);
      double increment = Numbers.real(step);
      generate(
          buffer,
          () -> {
            PrimitiveIterator.OfDouble sums =
                DoubleStream.iterate(first, sum -> sum + increment).iterator();
            return index -> Numbers.floatBits(type, sums.nextDouble());
          });
    } else {
      long first = lenient(type, start);
      long increment = lenient(type, step);
      generate(buffer, () -> index -> first + index * increment);
    }
  }

  /** Fills the buffer, whatever size it has in the end, from a function that is asked in order. */
  private static void generate(BufferSpec buffer, Supplier<IntToLongFunction> numbers) {
    buffer.setContents(bytes -> {
      IntToLongFunction next = numbers.get();
      for (int i = 0, count = buffer.count() * buffer.type().fields().size(); i < count; i++) {
        buffer.type().write(bytes, 0, i, next.applyAsLong(i));
      }
    });
  }

  private void file(BufferSpec buffer) {
    if (tokens.accept("TEXT")) {
      text(buffer, files.text(tokens.word("a file name")));
    } else if (tokens.accept("BINARY")) {
      byte[] data = files.bytes(tokens.word("a file name"));
      resize(buffer, data.length / buffer.type().stride());
      setBytes(buffer, data);
    } else {
      tokens.accept("PNG");
      Image picture = files.picture(tokens.word("a file name"));
      if (buffer.type().stride() != picture.format().bytes()) {
        throw new InvalidInputException(
            "a PNG file gives four bytes for each pixel; use a format such as R8G8B8A8_UNORM");
      }
      buffer.setExtent(new Extent(picture.width(0), picture.height(0), 1));
      setBytes(buffer, picture.readBytes(0));
    }
  }

  private static void text(BufferSpec buffer, Source file) {
    Tokens words = new Tokens(file.text());
    try {
      Values values =
          Numbers.values(words, buffer.type(), () -> words.skipToWord() && !words.accept("END"));
      resize(buffer, values.elements());
      buffer.setContents(bytes -> values.writeTo(bytes, 0));
    } catch (InvalidInputException e) {
      throw e.at(file.name() + ":" + words.line());
    }
  }

  /** A file's length overrides {@code SIZE}. */
  private static void resize(BufferSpec buffer, int count) {
    if (count != buffer.count()) {
      buffer.setCount(count);
    }
  }

  private static void setBytes(BufferSpec buffer, byte[] data) {
    buffer.setContents(
        bytes -> bytes.write(0, ByteBuffer.wrap(data, 0, Math.min(data.length, bytes.size()))));
  }
}
