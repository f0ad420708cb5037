package dev.spirvana.jit.internal.kernel;

import dev.spirvana.ir.Node;
import dev.spirvana.ir.Prim;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/**
 * Writes the scalar code that says for which values of its {@linkplain Ramps root} an index follows
 * it. Most of that code is the same for every vector, so C2 hoists it.
 */
final class Intervals {
  private final Code code;
  private final GeneratorAdapter out;
  private final Ramps ramps;

  /** What is still to be passed on to the root. */
  private final TreeMap<Node, Interval> wanted = new TreeMap<>(Comparator.comparingInt(Node::id));

  /** The locals that hold a run of values. It may wrap round; its count is never negative. */
  record Interval(int start, int count) {}

  Intervals(Code code, Ramps ramps) {
    this.code = code;
    this.out = code.out;
    this.ramps = ramps;
  }

  /** Takes a count from the stack, and narrows the indices from 0 to below it. */
  Interval ofRoot(Node index) {
    want(index, from(0));
    while (true) {
      Map.Entry<Node, Interval> latest = wanted.pollLastEntry();
      Node followed = ramps.followed(latest.getKey());
      if (followed == null) {
        return latest.getValue();
      }
      want(followed, before(latest.getKey(), latest.getValue()));
    }
  }

  private void want(Node node, Interval interval) {
    wanted.merge(node, interval, this::both);
  }

  private Interval before(Node node, Interval after) {
    if (node.is(Prim.SELECT)) {
      Interval narrowed = after;
      for (Node condition : ramps.conditions(node)) {
        narrowed = where(condition, narrowed);
      }
      return narrowed;
    }
    code.pushScalar(ramps.scalar(node));
    int scalar = code.keep(Type.INT_TYPE);
    if (Ramps.shifts(node)) {
      code.difference(after.start, scalar);
      return new Interval(code.keep(Type.INT_TYPE), after.count);
    }
    return both(after, node.is(Prim.IMIN) ? upTo(scalar) : upFrom(scalar));
  }

  /** As many values as a count can hold, without wrapping. */
  private Interval upTo(int last) {
    out.loadLocal(last);
    code.atLeast(-2);
    code.with(Opcodes.ISUB, Integer.MAX_VALUE - 1);
    int start = code.keep(Type.INT_TYPE);
    code.difference(last, start);
    code.with(Opcodes.IADD, 1);
    return new Interval(start, code.keep(Type.INT_TYPE));
  }

  private Interval upFrom(int first) {
    out.loadLocal(first);
    code.atLeast(0);
    code.with(Opcodes.IXOR, Integer.MAX_VALUE);
    return new Interval(first, code.keep(Type.INT_TYPE));
  }

  /** A uniform condition may empty the interval. One on the root becomes an interval of its own. */
  private Interval where(Node condition, Interval interval) {
    if (!ramps.varies(condition)) {
      out.loadLocal(interval.count);
      code.pushScalar(condition);
      out.visitInsn(Opcodes.IAND);
      return new Interval(interval.start, code.keep(Type.INT_TYPE));
    }
    code.pushScalar(condition.input(1));
    code.with(Opcodes.IXOR, Integer.MIN_VALUE);
    want(condition.input(0), from(Integer.MIN_VALUE));
    return interval;
  }

  /** Takes a count from the stack. */
  private Interval from(int start) {
    code.atLeast(0);
    int count = code.keep(Type.INT_TYPE);
    out.push(start);
    return new Interval(code.keep(Type.INT_TYPE), count);
  }

  /** The overlap, with b starting the shorter way round from a. If it wraps, a part is lost. */
  private Interval both(Interval a, Interval b) {
    code.difference(b.start, a.start);
    int distance = code.keep(Type.INT_TYPE);
    out.loadLocal(distance);
    code.atLeast(0);
    int skipped = code.keep(Type.INT_TYPE);
    code.difference(a.count, skipped);
    code.difference(distance, skipped);
    code.with(Opcodes.IADD, () -> out.loadLocal(b.count));
    code.least();
    code.atLeast(0);
    int count = code.keep(Type.INT_TYPE);
    out.loadLocal(a.start);
    code.with(Opcodes.IADD, () -> out.loadLocal(skipped));
    return new Interval(code.keep(Type.INT_TYPE), count);
  }
}
