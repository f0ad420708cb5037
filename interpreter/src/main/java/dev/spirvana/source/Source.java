package dev.spirvana.source;

import dev.spirvana.error.InvalidInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/**
 * The text of one shader file.
 *
 * @param name its path or resource name, which appears in errors and debug lines, hints at its
 *     stage and language, and anchors its relative includes
 * @param text its text; a byte-order mark is dropped and line ends become {@code \n}
 */
public record Source(String name, String text) {
  /** The most characters that a shader and all of its includes may hold. */
  public static final int MAX_LENGTH = Integer.getInteger("spirvana.limit.sourceLength", 4 << 20);

  public Source {
    text = text.startsWith("\uFEFF") ? text.substring(1) : text;
    text = text.replace("\r\n", "\n").replace('\r', '\n');
  }

  /** The source that UTF-8 bytes spell. */
  public static Source decode(String name, byte[] bytes) {
    return new Source(name, new String(bytes, StandardCharsets.UTF_8));
  }

  /** Reads UTF-8 text, and leaves the stream open. */
  public static Source read(String name, InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(MAX_LENGTH);
    if (in.read() >= 0) {
      throw tooLong(name);
    }
    return decode(name, bytes);
  }

  /** The failure of a source that is past {@link #MAX_LENGTH}. */
  public static InvalidInputException tooLong(String name) {
    return new InvalidInputException(
        name
            + ": the source and its includes are longer than "
            + MAX_LENGTH
            + " characters. Shorten them, or raise -Dspirvana.limit.sourceLength");
  }
}
