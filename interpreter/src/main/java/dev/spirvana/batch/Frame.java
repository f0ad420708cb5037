package dev.spirvana.batch;

import java.util.Arrays;

/**
 * The values of one running batch. An <em>operand</em> names one: from zero up a register, which
 * has a word per lane; below zero, by its complement, a scalar, which has one word for all lanes.
 */
public final class Frame {
  /** The register that holds each lane's number. Those below it are the batch's inputs. */
  public static final int LANE_NUMBERS = Batch.INPUTS;

  public static final int FIRST_FREE = LANE_NUMBERS + 1;

  /** The least length of {@link #work}. */
  public static final int LEAST_WORK = 18 * Batch.SUBGROUP;

  /** Past so many scalars spread over lanes, the frame drops them all and starts again. */
  private static final int KEPT_BROADCASTS = 1 << 13;

  private final Batch batch;
  private final int[] work;
  private int[][] registers = new int[2 * FIRST_FREE][];
  private int[] scalars = new int[16];
  private int[][] broadcasts = new int[16][];
  private int keptBroadcasts;
  private int from;
  private int to;

  public Frame(Batch batch) {
    this.batch = batch;
    this.work = new int[Math.max(batch.capacity(), LEAST_WORK)];
    Arrays.setAll(lanes(LANE_NUMBERS), lane -> lane);
  }

  public Batch batch() {
    return batch;
  }

  /**
   * Confines steps to the subgroups that hold the lanes from {@code first} to before {@code end}.
   */
  public void confine(int first, int end) {
    from = first & -Batch.SUBGROUP;
    to = Batch.roundUp(end);
  }

  /** Leaves out the subgroups at either end in which a mask has no lane. It has one at least. */
  public void confineTo(int[] mask) {
    int first = mask[from] != 0 ? from : Runs.end(mask, from, to);
    int end = to;
    while (mask[end - 1] == 0 && !Runs.any(mask, end - Batch.SUBGROUP, end)) {
      end -= Batch.SUBGROUP;
    }
    confine(first, end);
  }

  public int from() {
    return from;
  }

  public int to() {
    return to;
  }

  /** An operand's word in each lane. The array of a scalar is only for reading. */
  public int[] lanes(int operand) {
    if (operand < 0) {
      return broadcast(~operand);
    }
    int[] lanes = operand < registers.length ? registers[operand] : null;
    return lanes != null ? lanes : allocate(operand);
  }

  private int[] allocate(int register) {
    if (register >= registers.length) {
      registers = Arrays.copyOf(registers, 2 * register);
    }
    registers[register] = register < Batch.INPUTS ? batch.input(register) : batch.newRegister();
    return registers[register];
  }

  private int[] broadcast(int scalar) {
    int[] lanes = broadcasts[scalar];
    if (lanes == null) {
      if (++keptBroadcasts > KEPT_BROADCASTS) {
        Arrays.fill(broadcasts, null);
        keptBroadcasts = 1;
      }
      lanes = new int[batch.capacity()];
      broadcasts[scalar] = lanes;
    }
    if (lanes[0] != scalars[scalar]) {
      Arrays.fill(lanes, scalars[scalar]);
    }
    return lanes;
  }

  /** An operand's word in one lane. */
  public int get(int operand, int lane) {
    return operand < 0 ? scalars[~operand] : lanes(operand)[lane];
  }

  /** The number of an operand's register or scalar. */
  public static int number(int operand) {
    return operand < 0 ? ~operand : operand;
  }

  /** The registers by number; those that {@link #lanes} has not yet seen are absent. */
  public int[][] registers() {
    return registers;
  }

  public int[] scalars() {
    return scalars;
  }

  /** Makes room for the scalars numbered below {@code count}. */
  public void reserveScalars(int count) {
    if (count > scalars.length) {
      scalars = Arrays.copyOf(scalars, 2 * count);
      broadcasts = Arrays.copyOf(broadcasts, 2 * count);
    }
  }

  /** Makes any array a register, for code that indexes it by something other than the lane. */
  @SuppressWarnings("ReferenceEquality")
  public void setRegister(int register, int[] words) {
    // A reference is dearer to store than to compare.
    if (registers[register] != words) {
      registers[register] = words;
    }
  }

  /** Exchanges the contents of two registers that are no inputs. */
  public void swap(int first, int second) {
    int[] lanes = lanes(first);
    int[] other = lanes(second);
    registers[first] = other;
    registers[second] = lanes;
  }

  /** Whether a truth value holds in any lane. */
  public boolean any(int operand) {
    if (operand < 0) {
      return scalars[~operand] != 0;
    }
    return Runs.any(lanes(operand), from, to);
  }

  /** Whether a truth value holds in every lane. */
  boolean all(int operand) {
    return get(operand, from) != 0 && (operand < 0 || Runs.end(lanes(operand), from, to) == to);
  }

  /** An array that a step may use until it returns. */
  public int[] work() {
    return work;
  }
}
