package dev.spirvana.internal.jobs;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Region;
import dev.spirvana.internal.values.Values;
import dev.spirvana.ir.Address;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.Layout;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Harness;
import dev.spirvana.program.Invocation;
import dev.spirvana.spirv.BuiltIn;
import dev.spirvana.spirv.StorageClass;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entry point's inputs in a region of a batch. Each word has a row: its value in the four lanes
 * of a quad, and then its change from one pixel to the next, across and down.
 */
public final class InputTable {
  static final int REGION = Batch.FIRST_HOST;
  static final int QUAD = 4;

  private static final int ROW = QUAD + 2;
  private static final Type.Scalar FLOAT = new Type.Scalar(Type.Kind.FLOAT, 32);

  private InputTable() {}

  /** The inputs that are read, less those that the engine supplies. */
  public static List<Variable> variables(EntryPoint entry) {
    List<Variable> variables = new ArrayList<>();
    for (Variable input : entry.variables(StorageClass.Input)) {
      BuiltIn builtIn = input.decorations().builtIn().orElse(BuiltIn.Position);
      if (entry.uses(input)
          && builtIn != BuiltIn.HelperInvocation
          && !builtIn.name().startsWith("Subgroup")) {
        variables.add(input);
      }
    }
    return variables;
  }

  /** The table for a quad in which {@code lane} has the values themselves. */
  static Region fill(Values values, int lane) {
    List<Variable> variables = variables(values.entry());
    int[] table = new int[ROW * start(variables, null)];
    for (Variable input : variables) {
      List<int[]> words = values.input(input);
      int start = start(variables, input);
      Layout.packed(input.type())
          .forEachLeaf(
              0,
              (leaf, offset) -> {
                for (int word = offset / 4; word < offset / 4 + leaf.words(); word++) {
                  boolean slopes = leaf.equals(FLOAT);
                  fillRow(
                      table,
                      ROW * (start + word),
                      lane,
                      words.get(0)[word],
                      slopes ? words.get(1)[word] : 0,
                      slopes ? words.get(2)[word] : 0);
                }
              });
    }
    return Region.local(table);
  }

  private static void fillRow(int[] table, int row, int chosen, int value, int dx, int dy) {
    for (int lane = 0; lane < QUAD; lane++) {
      float change =
          Float.intBitsToFloat(dx) * (lane % 2 - chosen % 2)
              + Float.intBitsToFloat(dy) * (lane / 2 - chosen / 2);
      table[row + lane] =
          change == 0 || lane == chosen
              ? value
              : Float.floatToRawIntBits(Float.intBitsToFloat(value) + change);
    }
    table[row + QUAD] = dx;
    table[row + QUAD + 1] = dy;
  }

  /** The number of words before a variable in a list; for null, of all. */
  static int start(List<Variable> variables, @Nullable Variable variable) {
    int words = 0;
    for (int i = 0; i < variables.size() && !variables.get(i).equals(variable); i++) {
      words += variables.get(i).type().words();
    }
    return words;
  }

  /** Gives each lane the inputs of a lane of the quad. */
  static void load(Invocation invocation, Int inQuad) {
    Address column = invocation.builder().address(inQuad.constant(REGION), inQuad).immutable();
    int row = 0;
    for (Variable input : variables(invocation.program().entry())) {
      for (int word = 0; word < input.type().words(); word++) {
        invocation.write(input, word, column.plus(ROW * row++).load());
      }
    }
  }

  /** A word of an input at an offset from the pixel's centre. */
  static Int interpolate(
      Invocation invocation, Variable input, int word, Harness.Position.Offset offset) {
    Builder builder = invocation.builder();
    int row = start(variables(invocation.program().entry()), input) + word;
    Address slopes =
        builder.address(builder.integer(REGION), builder.integer(ROW * row + QUAD)).immutable();
    Int dx = slopes.load();
    Int dy = slopes.plus(1).load();
    Int centre = invocation.read(input, word);
    return dx.or(dy)
        .nonZero()
        .select(
            centre
                .asReal()
                .plus(dx.asReal().times(offset.x()))
                .plus(dy.asReal().times(offset.y()))
                .bits(),
            centre);
  }
}
