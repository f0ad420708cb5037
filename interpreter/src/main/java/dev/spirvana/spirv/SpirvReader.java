package dev.spirvana.spirv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spirvana.error.InvalidInputException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Supplier;

/**
 * Reads SPIR-V in the forms that it is kept in: binary in either byte order, spirv-dis assembly,
 * glslang's listing, and C arrays of words or bytes.
 *
 * <p>Each method takes a {@code name}, such as the file's, that starts the message of the {@link
 * InvalidInputException} that is thrown for a malformed module.
 */
public final class SpirvReader {
  /** The most bytes, or characters, that a module may take in any form. */
  public static final int MAX_CONTENT = 32 << 20;

  private SpirvReader() {}

  /** Whether the content is SPIR-V in some form, even a damaged one, rather than shader source. */
  public static boolean isSpirv(byte[] content) {
    if (isBinary(content)) {
      return true;
    }
    String text = text(content);
    return Assembler.recognizes(text)
        || ListingReader.recognizes(text)
        || ArrayReader.recognizes(text);
  }

  /** Reads a module, telling its form from the content. */
  public static Binary read(byte[] content, String name) {
    return named(name, content.length, () -> read(content));
  }

  /** Reads assembly, for the version in its spirv-dis header or else for SPIR-V 1.6. */
  public static Binary assemble(String text, String name) {
    return named(name, text.length(), () -> assemble(Text.normalize(text)));
  }

  /** Reads assembly for a {@linkplain Binary#version(int, int) version} of SPIR-V. */
  public static Binary assemble(String text, String name, int version) {
    return named(name, text.length(), () -> new Assembler(Text.normalize(text)).assemble(version));
  }

  /** Reads hexadecimal words or bytes, with or without {@code 0x} and commas. */
  public static Binary readHex(String text, String name) {
    return named(
        name, text.length(), () -> binary(new ArrayReader(Text.normalize(text), 16).read()));
  }

  private static Binary named(String name, int size, Supplier<Binary> reader) {
    try {
      if (size > MAX_CONTENT) {
        throw new InvalidInputException(
            "it is larger than the limit of " + (MAX_CONTENT >> 20) + " MiB");
      }
      return reader.get();
    } catch (InvalidInputException e) {
      throw e.at(name);
    }
  }

  private static Binary read(byte[] content) {
    if (isBinary(content)) {
      return binary(content);
    }
    String text = text(content);
    if (ListingReader.recognizes(text)) {
      return ListingReader.read(text);
    } else if (Assembler.recognizes(text)) {
      return assemble(text);
    } else if (ArrayReader.recognizes(text)) {
      return binary(new ArrayReader(text, 10).read());
    }
    throw new InvalidInputException(
        "not SPIR-V: expected a binary module, assembly, a glslang listing or a C array");
  }

  private static Binary assemble(String text) {
    Assembler assembler = new Assembler(text);
    return assembler.assemble(assembler.declaredVersion());
  }

  private static Binary binary(byte[] content) {
    Decoder.checkSize(content.length / 4);
    boolean bigEndian = content.length > 0 && content[0] == Binary.MAGIC >>> 24;
    int[] words = new int[content.length / 4];
    ByteBuffer.wrap(content)
        .order(bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN)
        .asIntBuffer()
        .get(words);
    Decoder.checkHeader(words);
    if (content.length % 4 != 0) {
      throw new InvalidInputException(
          "the module is truncated: it ends inside word " + words.length);
    }
    return Binary.of(words);
  }

  /**
   * The magic number starts with a control character, and the header holds zeros; text has neither.
   */
  private static boolean isBinary(byte[] content) {
    if (content.length > 0 && (content[0] & 0xFE) == 0xFE) {
      return false; // The byte-order mark of UTF-16 text, which is full of zeros too.
    }
    for (int i = 0; i < Math.min(content.length, 4 * Binary.HEADER_WORDS); i++) {
      if (content[i] >= 0 && content[i] < '\b') {
        return true;
      }
    }
    return false;
  }

  private static String text(byte[] content) {
    return Text.normalize(new String(content, 0, Math.min(content.length, MAX_CONTENT), UTF_8));
  }
}
