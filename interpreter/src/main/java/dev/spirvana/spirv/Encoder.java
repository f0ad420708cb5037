package dev.spirvana.spirv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.spirv.Instruction.Position;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * Collects the words that a text reader produces. Each instruction is decoded as soon as it ends,
 * so that errors carry its line and later literals can look up their types.
 */
final class Encoder {
  private static final int MAX_INSTRUCTION_WORDS = 0xFFFF;

  private final Decoder decoder;
  private int[] words = new int[1024];
  private int size = Binary.HEADER_WORDS;
  private int start = size;

  /** Accepts ids below {@code bound}. */
  Encoder(int bound) {
    decoder = new Decoder(bound);
  }

  OperandCursor cursor(Row instruction, int type) {
    return new OperandCursor(instruction, type, decoder.definitions());
  }

  void word(int word) {
    Decoder.checkSize(size + 1);
    if (size == words.length) {
      words = Arrays.copyOf(words, 2 * size);
    }
    words[size++] = word;
  }

  void string(String text) {
    if (text.indexOf(0) >= 0) {
      throw new InvalidInputException("a string cannot hold a zero byte");
    }
    byte[] bytes = text.getBytes(UTF_8);
    for (int at = 0; at <= bytes.length; at += 4) {
      int word = 0;
      for (int i = Math.min(at + 4, bytes.length) - 1; i >= at; i--) {
        word = word << 8 | (bytes[i] & 0xFF);
      }
      word(word);
    }
  }

  /** Puts the word count beside the opcode, which is the first word since the last {@link #end}. */
  void countWords() {
    if (size - start > MAX_INSTRUCTION_WORDS) {
      throw new InvalidInputException(
          "it is longer than SPIR-V's limit of " + MAX_INSTRUCTION_WORDS + " words");
    }
    words[start] |= (size - start) << 16;
  }

  /** Checks the words since the last call, which were written on {@code line}. */
  void end(int line) {
    for (; start < size; start += words[start] >>> 16) {
      decoder.add(words, start, size, new Position("line", line));
    }
  }

  Binary finish(int version, int generator, int bound, IntFunction<String> names) {
    words[0] = Binary.MAGIC;
    words[1] = version;
    words[2] = generator;
    words[3] = bound;
    return decoder.finish(Arrays.copyOf(words, size), names);
  }
}
