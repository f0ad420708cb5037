package dev.spirvana.semantics.image;

import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Int;
import dev.spirvana.model.Type;
import dev.spirvana.program.Program;
import dev.spirvana.program.Signature;
import dev.spirvana.resource.Sampler;
import dev.spirvana.semantics.Operands;
import dev.spirvana.semantics.Words;
import dev.spirvana.spirv.Dim;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Finds what image and sampler handles stand for, so that code is specialised on formats and
 * states.
 */
final class Textures {
  private Textures() {}

  /**
   * An instruction's work on one kind of image, which applies in the lanes where {@code chosen}
   * holds.
   */
  @FunctionalInterface
  interface Use<T> {
    List<Int> apply(T resource, Bool chosen);
  }

  /**
   * Applies {@code use} to each shape that an image handle may have. A handle of no image gives
   * zeros.
   */
  static List<Int> withImage(Operands in, Type.Image type, Int handle, Use<Surface> use) {
    Predicate<Type> matches =
        declared -> {
          Type image = declared instanceof Type.SampledImage sampled ? sampled.image() : declared;
          return image instanceof Type.Image other
              && other.dim() == type.dim()
              && other.texel().kind().equals(Type.Kind.FLOAT)
                  == type.texel().kind().equals(Type.Kind.FLOAT);
        };
    Function<Signature.Slot, Signature.Slot> kind =
        slot ->
            new Signature.Slot(0, new Signature.Shape(slot.shape().image(), null), slot.mutable());
    return dispatch(
        in,
        handle,
        matches,
        kind,
        (slot, chosen) ->
            use.apply(
                new Surface(handle, Objects.requireNonNull(slot.shape().image()), slot.mutable()),
                chosen));
  }

  static List<Int> withSampler(Operands in, Int handle, Use<Sampler> use) {
    Predicate<Type> matches =
        declared ->
            declared instanceof Type.Sampler
                || (declared instanceof Type.SampledImage sampled
                    && sampled.image().dim() != Dim.Buffer);
    return dispatch(
        in, handle, matches, slot -> Objects.requireNonNull(slot.shape().sampler()), use);
  }

  private static <T> List<Int> dispatch(
      Operands in,
      Int handle,
      Predicate<Type> matches,
      Function<Signature.Slot, T> kind,
      Use<T> use) {
    Program program = in.lowering().program();
    Map<T, BitSet> regions = new LinkedHashMap<>();
    program
        .signature()
        .slots()
        .forEach((variable, slots) -> {
          if (matches.test(in.module().variable(variable).element())) {
            slots.forEach(slot ->
                regions.computeIfAbsent(kind.apply(slot), _ -> new BitSet()).set(slot.region()));
          }
        });
    List<Int> result =
        Collections.nCopies(
            in.instruction().type() == 0 ? 0 : in.resultType().words(), handle.constant(0));
    for (Map.Entry<T, BitSet> entry : regions.entrySet()) {
      Bool chosen = isAmong(handle, entry.getValue());
      if (!chosen.isConstant(false)) {
        result =
            Words.zip(
                use.apply(entry.getKey(), chosen), result, (yes, no) -> chosen.select(yes, no));
      }
    }
    return result;
  }

  private static Bool isAmong(Int handle, BitSet regions) {
    Bool among = handle.builder().bool(false);
    for (int first = regions.nextSetBit(0);
        first >= 0;
        first = regions.nextSetBit(regions.nextClearBit(first))) {
      among = among.or(handle.minus(first).below(regions.nextClearBit(first) - first));
    }
    return among;
  }
}
