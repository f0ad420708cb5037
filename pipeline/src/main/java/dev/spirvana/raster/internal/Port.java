package dev.spirvana.raster.internal;

import dev.spirvana.ir.Int;
import dev.spirvana.ir.SmallFloats;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Invocation;
import dev.spirvana.spirv.BuiltIn;
import dev.spirvana.spirv.Decoration;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * One word of a shader's inputs or outputs.
 *
 * @param word in the variable; in an array with an element per vertex, that of the first vertex
 * @param vertexStride the words of such an element; 0 for other variables
 * @param key {@code 4 * location + component}, or negative for a built-in
 * @param qualifiers the decorations that say how it is interpolated
 */
record Port(
    Variable variable,
    int word,
    int vertexStride,
    int key,
    Type.Scalar scalar,
    Set<Decoration> qualifiers) {
  /** Added to the key of a fragment shader's second source for blending. */
  static final int SECOND_SOURCE = 1 << 20;

  /** The location of a variable that only has a name to be matched by. */
  static final int NO_LOCATION = 1 << 24;

  private static final int BUILT_IN_WORDS = 256;

  static int key(BuiltIn builtIn, int word) {
    return -1 - (builtIn.code() * BUILT_IN_WORDS + word);
  }

  boolean isBuiltIn() {
    return key < 0;
  }

  boolean is(BuiltIn builtIn) {
    return isBuiltIn() && (-1 - key) / BUILT_IN_WORDS == builtIn.code();
  }

  boolean isHalf() {
    return scalar.kind() == Type.Kind.FLOAT && scalar.width() == 16;
  }

  /** What OpenGL matches: the name of a block's type, or else the variable's. */
  String name() {
    return variable.element() instanceof Type.Struct block && block.isBlock()
        ? block.name()
        : variable.name();
  }

  /** How many vertices the variable has room for. */
  int vertices() {
    return vertexStride == 0 ? 1 : variable.type().length();
  }

  /** Whether this input, of any vertex, can affect what its shader does. */
  boolean isNeededBy(EntryPoint entry) {
    return IntStream.range(0, vertices())
        .anyMatch(i -> entry.needs(variable, word + i * vertexStride));
  }

  /** The shader's word, widened to 32 bits. */
  Int read(Invocation invocation) {
    Int value = invocation.read(variable, word);
    if (scalar.width() >= 32) {
      return value;
    }
    return isHalf()
        ? SmallFloats.fromHalf(value).bits()
        : value.field(0, scalar.width(), scalar.kind() == Type.Kind.SINT);
  }

  /** A 32-bit number as the shader's word. */
  Int narrow(Int value) {
    return scalar.width() >= 32
        ? value
        : isHalf() ? SmallFloats.toHalf(value.asReal()) : value.field(0, scalar.width(), false);
  }
}
