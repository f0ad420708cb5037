package dev.spirvana.semantics;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Int;
import dev.spirvana.model.Type;
import dev.spirvana.spirv.Op;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The instructions that only move words about. */
final class Composites {
  private static final int UNDEFINED_COMPONENT = -1;

  private Composites() {}

  static @Nullable Meaning of(Op op) {
    return switch (op) {
      case CopyObject, CopyLogical, ExpectKHR -> in -> in.words(0);
      case CompositeConstruct -> in -> construct(in, in.count(), i -> i);
      case CompositeConstructReplicateEXT -> in -> construct(in, in.resultType().length(), i -> 0);
      case CompositeExtract -> in -> part(in, in.type(0), in.words(0), 1);
      case CompositeInsert -> Composites::insert;
      case VectorShuffle -> Composites::shuffle;
      case VectorExtractDynamic -> Composites::extractDynamic;
      case VectorInsertDynamic -> Composites::insertDynamic;
      case Select -> Composites::select;
      default -> null;
    };
  }

  private static List<Int> construct(Operands in, int parts, IntUnaryOperator operand) {
    List<Int> words = new ArrayList<>();
    for (int i = 0; i < parts; i++) {
      words.addAll(in.words(operand.applyAsInt(i)));
    }
    return words;
  }

  /** The view of {@code words} that the literal indices from operand {@code first} on choose. */
  private static List<Int> part(Operands in, Type whole, List<Int> words, int first) {
    Type type = whole;
    int offset = 0;
    for (int i = first; i < in.count(); i++) {
      int index = in.literal(i);
      if (index < 0 || index >= type.length()) {
        throw new InvalidInputException(type + " has no part " + Integer.toUnsignedString(index));
      }
      offset += type.wordOffset(index);
      type = type.child(index);
    }
    return words.subList(offset, offset + type.words());
  }

  private static List<Int> insert(Operands in) {
    List<Int> words = new ArrayList<>(in.words(1));
    Collections.copy(part(in, in.type(1), words, 2), in.words(0));
    return words;
  }

  private static List<Int> shuffle(Operands in) {
    List<Int> both = Words.concat(in.ints(0, false), in.ints(1, false));
    Int undefined =
        both.get(0)
            .constant(0)
            .undefinedIf(
                () -> in.builder().bool(true), "a component that a shuffle leaves undefined");
    return in.fromInts(
        Words.generate(
            in.count() - 2,
            i ->
                in.literal(2 + i) == UNDEFINED_COMPONENT
                    ? undefined
                    : both.get(in.literal(2 + i))));
  }

  private static List<Int> extractDynamic(Operands in) {
    List<Int> components = in.ints(0, false);
    Int index = in.ints(1, false).get(0);
    Int chosen = components.get(0).constant(0);
    for (int i = 0; i < components.size(); i++) {
      chosen = index.equalTo(i).select(components.get(i), chosen);
    }
    return in.fromInts(
        List.of(
            chosen.undefinedIf(
                () -> index.below(components.size()).not(), "a vector index out of bounds")));
  }

  private static List<Int> insertDynamic(Operands in) {
    List<Int> components = in.ints(0, false);
    Int inserted = in.ints(1, false).get(0);
    Int index = in.ints(2, false).get(0);
    return in.fromInts(
        Words.generate(
            components.size(), i -> index.equalTo(i).select(inserted, components.get(i))));
  }

  /** There is one condition for the whole value, or one for each component. */
  private static List<Int> select(Operands in) {
    List<Bool> conditions = in.bools(0);
    List<Int> yes = in.words(1);
    List<Int> no = in.words(2);
    return Words.generate(
        yes.size(),
        i -> conditions.get(i * conditions.size() / yes.size()).select(yes.get(i), no.get(i)));
  }
}
