package dev.spirvana.model;

import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Which words of an entry point's inputs can affect what it does. Need flows backwards through
 * copies, swizzles, calls and plain arithmetic, whatever their order; any other use needs all
 * words.
 */
final class NeededWords {
  /** Real shaders settle in a few. After so many, every word counts as needed. */
  private static final int MAX_ROUNDS = 32;

  /** The most words that one copy, or one pointer with computed indices, is followed through. */
  private static final int MAX_WORDS = 1024;

  /** In place of an id: memory that is not followed, such as an output, all of which is needed. */
  private static final int ELSEWHERE = 0;

  /** Some words of a value or variable, from one of several starts on. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Span(int id, int... starts) {}

  private record Copy(Span from, Span to, int words) {}

  private final ShaderModule module;
  private final Map<Integer, Span> pointers = new HashMap<>();
  private final Map<Integer, BitSet> needed = new HashMap<>();
  private final List<Copy> copies = new ArrayList<>();
  private final BitSet whole = new BitSet();
  private boolean settled;

  NeededWords(EntryPoint entry) {
    module = entry.module();
    whole.set(ELSEWHERE);
    for (Variable variable : entry.variables()) {
      if (variable.storage() == StorageClass.Input || variable.storage() == StorageClass.Private) {
        pointers.put(variable.id(), all(variable.id()));
      }
      need(variable.initializer());
    }
    entry.functions().forEach(this::read);
    for (int round = 0; round < MAX_ROUNDS && !settled; round++) {
      settled = true;
      for (int i = copies.size() - 1; i >= 0; i--) {
        spread(copies.get(i));
      }
    }
  }

  boolean isNeeded(int id, int word) {
    return !settled || whole.get(id) || needed(id).get(word);
  }

  private void read(ShaderFunction function) {
    function.parameters().stream()
        .filter(in -> isPointer(in.result()))
        .forEach(in -> pointers.put(in.result(), all(in.result())));
    BitSet reachable = new BitSet();
    for (Block block : function.blocks()) {
      // Code that can never run has not been validated.
      if (block.position() > 0 && !reachable.get(block.label())) {
        continue;
      }
      block.phis().forEach(phi -> phi.forEachId(this::need));
      block.body().forEach(this::read);
      if (block.terminator().op() == Op.ReturnValue) {
        copy(block.terminator().operand(0), all(function.id()));
      } else {
        block.terminator().forEachId(this::need);
      }
      Arrays.stream(module.targets(block.terminator())).forEach(reachable::set);
    }
  }

  private void read(Instruction in) {
    int result = in.result();
    switch (in.op()) {
      case Variable -> {
        pointers.put(result, all(result));
        in.forEachId(this::need);
      }
      case AccessChain, InBoundsAccessChain -> chain(in);
      case Load -> copy(target(in.operand(0)), all(result), words(result));
      case Store -> copy(in.operand(1), target(in.operand(0)));
      case FunctionCall -> call(in);
      case CompositeExtract -> {
        Type type = module.typeOf(in.operand(0));
        int start = 0;
        for (int index : in.operands(1)) {
          start += type.wordOffset(index);
          type = type.child(index);
        }
        copy(new Span(in.operand(0), start), all(result), words(result));
      }
      case CompositeConstruct -> {
        int start = 0;
        for (int part : in.operands(0)) {
          copy(part, new Span(result, start));
          start += words(part);
        }
      }
      case VectorShuffle -> shuffle(in);
      case CopyObject, FNegate, FAdd, FSub, FMul, FDiv -> in.forEachId(id -> copy(id, all(result)));
      case VectorTimesScalar -> {
        copy(in.operand(0), all(result));
        need(in.operand(1));
      }
      default -> in.forEachId(this::need);
    }
  }

  private void chain(Instruction in) {
    Arrays.stream(in.operands(1)).forEach(this::need);
    Span base = pointers.get(in.operand(0));
    if (base == null) {
      return;
    }
    int[] starts = base.starts();
    Type type = module.pointee(module.typeOf(in.operand(0)));
    for (int index : in.operands(1)) {
      Type parent = type;
      int first = module.isConstant(index) ? module.constantInt(index) : 0;
      int count = module.isConstant(index) ? 1 : parent.length();
      if (first < 0 || first >= parent.length() || (long) count * starts.length > MAX_WORDS) {
        need(in.operand(0));
        return;
      }
      starts =
          Arrays.stream(starts)
              .flatMap(start ->
                  IntStream.range(first, first + count).map(i -> start + parent.wordOffset(i)))
              .toArray();
      type = parent.child(first);
    }
    pointers.put(in.result(), new Span(base.id(), starts));
  }

  private void shuffle(Instruction in) {
    int each = module.type(in.type()).scalar().words();
    int split = module.typeOf(in.operand(0)).length();
    for (int i = 2; i < in.count(); i++) {
      int chosen = Math.max(0, in.operand(i));
      copy(
          chosen < split
              ? new Span(in.operand(0), chosen * each)
              : new Span(in.operand(1), (chosen - split) * each),
          new Span(in.result(), (i - 2) * each),
          each);
    }
  }

  /** A parameter that is a pointer counts as a variable, which is copied in and out. */
  private void call(Instruction in) {
    List<Instruction> parameters = module.function(in.operand(0)).parameters();
    for (int i = 0; i < parameters.size(); i++) {
      int argument = in.operand(1 + i);
      Span parameter = all(parameters.get(i).result());
      if (isPointer(argument)) {
        Span target = target(argument);
        int words = module.pointee(module.typeOf(argument)).words();
        copy(target, parameter, words);
        copy(parameter, target, words);
      } else {
        copy(argument, parameter);
      }
    }
    copy(all(in.operand(0)), all(in.result()), words(in.result()));
  }

  private static Span all(int id) {
    return new Span(id, 0);
  }

  private Span target(int pointer) {
    return pointers.getOrDefault(pointer, all(ELSEWHERE));
  }

  private void need(int id) {
    whole.set(pointers.getOrDefault(id, all(id)).id());
  }

  private void copy(int value, Span to) {
    if (isPointer(value)) {
      need(value);
    } else {
      copy(all(value), to, words(value));
    }
  }

  private void copy(Span from, Span to, int words) {
    if ((long) words * Math.max(from.starts().length, to.starts().length) > MAX_WORDS) {
      whole.set(from.id());
    } else if (from.id() != ELSEWHERE) {
      copies.add(new Copy(from, to, words));
    }
  }

  private void spread(Copy copy) {
    BitSet sources = needed(copy.from().id());
    BitSet targets = needed(copy.to().id());
    for (int word = 0; word < copy.words() && !whole.get(copy.from().id()); word++) {
      boolean wanted = whole.get(copy.to().id());
      for (int start : copy.to().starts()) {
        wanted |= targets.get(start + word);
      }
      for (int i = 0; wanted && i < copy.from().starts().length; i++) {
        settled &= sources.get(copy.from().starts()[i] + word);
        sources.set(copy.from().starts()[i] + word);
      }
    }
  }

  private BitSet needed(int id) {
    return needed.computeIfAbsent(id, _ -> new BitSet());
  }

  private boolean isPointer(int id) {
    return module.typeOf(id) instanceof Type.Pointer;
  }

  private int words(int id) {
    return module.typeOf(id).words();
  }
}
