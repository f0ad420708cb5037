package dev.spirvana.semantics;

import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Harness;
import dev.spirvana.spirv.Decoration;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The instructions that belong to one stage: derivatives, helpers, interpolation and emitting
 * vertices.
 */
final class StageInstructions {
  private StageInstructions() {}

  @FunctionalInterface
  private interface Derivative {
    Real of(Lowering lowering, Real value, int axis);
  }

  static @Nullable Meaning of(Op op) {
    return switch (op) {
      case DPdx, DPdxFine -> derivative(Derivatives::fine, 0);
      case DPdy, DPdyFine -> derivative(Derivatives::fine, 1);
      case DPdxCoarse -> derivative(Derivatives::coarse, 0);
      case DPdyCoarse -> derivative(Derivatives::coarse, 1);
      case Fwidth, FwidthFine -> width(Derivatives::fine);
      case FwidthCoarse -> width(Derivatives::coarse);
      case IsHelperInvocationEXT -> in -> List.of(in.lowering().helper().bits());
      case DemoteToHelperInvocation -> effect(Lowering::discard);
      case EmitVertex -> effect(lowering -> lowering.program().harness().emitVertex(lowering));
      case EndPrimitive -> effect(lowering -> lowering.program().harness().endPrimitive(lowering));
      // A pixel's fragments run one after another anyway.
      case BeginInvocationInterlockEXT, EndInvocationInterlockEXT, AssumeTrueKHR -> in -> List.of();
      default -> null;
    };
  }

  private static Meaning effect(Consumer<Lowering> effect) {
    return in -> {
      effect.accept(in.lowering());
      return List.of();
    };
  }

  private static Meaning derivative(Derivative derivative, int axis) {
    return in -> Componentwise.real(x -> derivative.of(in.lowering(), x, axis)).apply(in);
  }

  private static Meaning width(Derivative derivative) {
    return in ->
        Componentwise.real(x ->
                derivative
                    .of(in.lowering(), x, 0)
                    .abs()
                    .plus(derivative.of(in.lowering(), x, 1).abs()))
            .apply(in);
  }

  /** The pointer may be to any part of any input, so each that it could be is tried. */
  static List<Int> interpolate(Operands in, Harness.Position position) {
    Lowering lowering = in.lowering();
    Pointer pointer = Pointer.of(in.words(0));
    int count = in.resultType().words();
    List<Int> result = Collections.nCopies(count, in.builder().integer(0));
    for (Variable input : lowering.program().entry().variables(StorageClass.Input)) {
      VariableMap.Rows rows = lowering.variables().rows(input.id());
      for (int word = 0;
          !input.decorations().has(Decoration.BuiltIn) && word + count <= rows.count();
          word++) {
        Bool here =
            pointer
                .region()
                .equalTo(input.id())
                .and(pointer.offset().equalTo(4 * (rows.first() + word)))
                .and(pointer.valid());
        if (!here.isConstant(false)) {
          int first = word;
          List<Int> there =
              Words.generate(
                  count,
                  i ->
                      lowering
                          .program()
                          .harness()
                          .interpolate(lowering, input, first + i, position));
          result = Words.zip(there, result, (yes, no) -> here.select(yes, no));
        }
      }
    }
    return result;
  }
}
