package dev.spirvana.spirv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The one grammar that drives every reader and the disassembler.
 *
 * <p>In {@code grammar.txt}, a line {@code [NAME value|mask|set} opens a {@link Table}, and each
 * line after it is {@code CODE NAME,ALIAS... OPERAND...}. An operand is an {@link Operand.Kind} in
 * lower case, a pair {@code a+b} or a table's name, followed by {@code ?} if it is optional or
 * {@code *} if it repeats. To keep start-up short, tables and rows are parsed on first use.
 */
final class Grammar {
  private static final Map<String, Table> TABLES = load();

  /** The core instructions, named without their prefix. */
  static final Table OPS = table("Op");

  private Grammar() {}

  static Table table(String name) {
    return requireNonNull(TABLES.get(name), name);
  }

  /** The extended instruction set that is imported by this name, if the grammar has it. */
  static @Nullable Table extendedSet(String name) {
    // The name of this set ends in its revision, and each revision extends the last.
    String debugInfo = "NonSemantic.Shader.DebugInfo";
    Table table = TABLES.get(name.startsWith(debugInfo) ? debugInfo : name);
    return table != null && table.isSet() ? table : null;
  }

  private static Map<String, Table> load() {
    String text;
    try (InputStream in = requireNonNull(Grammar.class.getResourceAsStream("grammar.txt"))) {
      text = new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Map<String, Table> tables = new HashMap<>();
    for (int start = text.indexOf('['); start >= 0; ) {
      int space = text.indexOf(' ', start);
      int body = text.indexOf('\n', space);
      int next = text.indexOf('[', body);
      String name = text.substring(start + 1, space);
      String rows = text.substring(body + 1, next < 0 ? text.length() : next);
      tables.put(name, new Table(name, text.substring(space + 1, body).strip(), rows));
      start = next;
    }
    return tables;
  }
}
