package dev.spirvana.batch;

import java.util.Arrays;
import java.util.function.Consumer;

/** What one thread hands to a program for a run: inputs, parameters and memory. */
public final class Batch {
  /** The lanes of a subgroup, on every machine. Batches hold whole subgroups. */
  public static final int SUBGROUP = 32;

  public static final int INPUTS = 32;
  public static final int PARAMETERS = 256;

  /**
   * The region of lane-private variables: word {@code w} of lane {@code l} is at {@code w *
   * capacity + l}.
   */
  public static final int PRIVATE = 0;

  /** The region of the variables of all workgroups in the batch. */
  public static final int WORKGROUP = 1;

  /** The first of the regions that belong to the caller, such as attachments. */
  public static final int FIRST_HOST = 2;

  /** The region of the shader's first descriptor. */
  public static final int FIRST_DESCRIPTOR = 64;

  /** The high word of the first buffer device address. */
  public static final int FIRST_ADDRESSED = 1 << 24;

  /**
   * With an array's header, three cache lines. Registers lie side by side in the heap, and without
   * it a lane's words would all fall into one set of the cache.
   */
  private static final int PADDING = 44;

  private static final Region[] NONE = {};

  private final int capacity;
  private final int[][] inputs = new int[INPUTS][];
  private final int[] parameters = new int[PARAMETERS];
  private final Region[] own = new Region[FIRST_DESCRIPTOR];
  private Region[] descriptors = NONE;
  private Region[] addressed = NONE;
  private Consumer<String> messages = text -> {};

  /** A batch of at most {@code capacity} lanes, a multiple of {@link #SUBGROUP}. */
  public Batch(int capacity) {
    this.capacity = capacity;
    Arrays.fill(own, Region.EMPTY);
  }

  /** A batch with the same inputs and parameters, over the same memory, that prints nothing. */
  public Batch copy() {
    Batch copy = new Batch(capacity);
    Arrays.setAll(copy.inputs, i -> input(i).clone());
    System.arraycopy(parameters, 0, copy.parameters, 0, PARAMETERS);
    System.arraycopy(own, 0, copy.own, 0, own.length);
    copy.setResources(descriptors, addressed);
    return copy;
  }

  /** Rounds up to whole subgroups. */
  public static int roundUp(int lanes) {
    return (lanes + SUBGROUP - 1) & -SUBGROUP;
  }

  public int capacity() {
    return capacity;
  }

  /** An array with a word for each lane. Unless it is small, a subgroup's worth are spare. */
  int[] newRegister() {
    return new int[capacity + (capacity > SUBGROUP ? PADDING : 0)];
  }

  /** The array behind {@link dev.spirvana.ir.Basic#INPUT}. It never changes its identity. */
  public int[] input(int number) {
    if (inputs[number] == null) {
      inputs[number] = newRegister();
    }
    return inputs[number];
  }

  /** The array behind {@link dev.spirvana.ir.Basic#PARAMETER}. */
  public int[] parameters() {
    return parameters;
  }

  /** Sets a region below {@link #FIRST_DESCRIPTOR}. */
  @SuppressWarnings("ReferenceEquality")
  public void setRegion(int number, Region region) {
    // Runners set theirs for every batch, and a reference is dearer to store than to compare.
    if (own[number] != region) {
      own[number] = region;
    }
  }

  /** Sets a region to all of an array, and allocates nothing if it is that already. */
  @SuppressWarnings("ReferenceEquality")
  public void setRegion(int number, int[] words, boolean shared) {
    Region old = own[number];
    if (old.words() != words || old.length() != words.length || old.shared() != shared) {
      own[number] = shared ? Region.of(words) : Region.local(words);
    }
  }

  /** Sets the shader's resources. The arrays are kept, not copied. */
  public void setResources(Region[] descriptors, Region[] addressed) {
    this.descriptors = descriptors;
    this.addressed = addressed;
  }

  /** An empty region for a number that stands for none. */
  public Region region(int number) {
    if (number < FIRST_DESCRIPTOR) {
      return number < 0 ? Region.EMPTY : own[number];
    }
    Region[] table = number < FIRST_ADDRESSED ? descriptors : addressed;
    int index = number - (number < FIRST_ADDRESSED ? FIRST_DESCRIPTOR : FIRST_ADDRESSED);
    return index < table.length ? table[index] : Region.EMPTY;
  }

  /** Says where the lines of {@code debugPrintf} go; by default nowhere. */
  public void setMessages(Consumer<String> messages) {
    this.messages = messages;
  }

  /** Lets go of all that the caller gave it, so that an idle batch keeps no resource alive. */
  public void release() {
    Arrays.fill(own, FIRST_HOST, own.length, Region.EMPTY);
    setResources(NONE, NONE);
    messages = text -> {};
  }

  public Consumer<String> messages() {
    return messages;
  }
}
