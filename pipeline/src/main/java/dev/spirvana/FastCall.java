package dev.spirvana;

import dev.spirvana.batch.Batch;
import dev.spirvana.device.Device;
import dev.spirvana.device.Prepared;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.internal.jobs.Call;
import dev.spirvana.model.Layout;
import dev.spirvana.model.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Calls one function again and again, with no allocation, on one thread at a time. Its parameters
 * and results are made of 32-bit scalars, which are passed one after another: a {@code vec3} is
 * three floats. The results are the returned value, and then {@code out} and {@code inout}
 * parameters.
 */
public final class FastCall {
  private final String place;
  private final Prepared.Lease lease;
  private final int[] arguments;
  private final int[] results;
  private final int argumentCount;
  private final int resultCount;
  private final boolean allFloats;

  FastCall(Call call, Device device) {
    this.place = call.place();
    List<Type> in = leaves(call.argumentTypes());
    List<Type> all = Stream.concat(in.stream(), leaves(call.resultTypes()).stream()).toList();
    if (in.size() > Batch.PARAMETERS
        || !all.stream()
            .allMatch(leaf -> leaf instanceof Type.Scalar scalar && scalar.width() == 32)) {
      throw new InvalidInputException(
          place
              + ": a fast call passes at most "
              + Batch.PARAMETERS
              + " scalars, all of 32 bits. Use call()");
    }
    Call.Session session = call.keep(device);
    this.lease = session.lease();
    this.arguments = lease.batch().parameters();
    this.results = session.results();
    this.argumentCount = in.size();
    this.resultCount = all.size() - in.size();
    this.allFloats = all.stream().allMatch(leaf -> leaf.scalar().kind() == Type.Kind.FLOAT);
  }

  private static List<Type> leaves(List<Type> types) {
    List<Type> leaves = new ArrayList<>();
    types.forEach(type -> Layout.packed(type).forEachLeaf(0, (leaf, offset) -> leaves.add(leaf)));
    return leaves;
  }

  public float apply(float x) {
    arguments[0] = Float.floatToRawIntBits(x);
    return runForFloat(1);
  }

  public float apply(float x, float y) {
    arguments[0] = Float.floatToRawIntBits(x);
    arguments[1] = Float.floatToRawIntBits(y);
    return runForFloat(2);
  }

  public float apply(float x, float y, float z) {
    arguments[0] = Float.floatToRawIntBits(x);
    arguments[1] = Float.floatToRawIntBits(y);
    arguments[2] = Float.floatToRawIntBits(z);
    return runForFloat(3);
  }

  /** Calls a function of floats alone, and fills {@code out} with its results. */
  public void apply(float[] in, float[] out) {
    require(allFloats, in.length, out.length);
    for (int i = 0; i < in.length; i++) {
      arguments[i] = Float.floatToRawIntBits(in[i]);
    }
    lease.run(Batch.SUBGROUP);
    for (int i = 0; i < out.length; i++) {
      out[i] = Float.intBitsToFloat(results[i]);
    }
  }

  /** Calls any function with the bits of its scalars; a {@code bool} is 0 or -1. */
  public void applyBits(int[] in, int[] out) {
    require(true, in.length, out.length);
    System.arraycopy(in, 0, arguments, 0, in.length);
    lease.run(Batch.SUBGROUP);
    System.arraycopy(results, 0, out, 0, out.length);
  }

  private float runForFloat(int given) {
    require(allFloats, given, 1);
    lease.run(Batch.SUBGROUP);
    return Float.intBitsToFloat(results[0]);
  }

  private void require(boolean typesFit, int in, int out) {
    if (!typesFit || in != argumentCount || out != resultCount) {
      throw misfit(typesFit, in, out);
    }
  }

  private InvalidInputException misfit(boolean typesFit, int in, int out) {
    return new InvalidInputException(
        place
            + (typesFit
                ? " takes %d scalars and gives %d, not %d and %d"
                    .formatted(argumentCount, resultCount, in, out)
                : " has more than floats. Use applyBits()"));
  }
}
