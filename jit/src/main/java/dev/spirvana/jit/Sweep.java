package dev.spirvana.jit;

import dev.spirvana.batch.Batch;
import dev.spirvana.ir.Address;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.jit.internal.kernel.Compilation;
import dev.spirvana.jit.internal.kernel.Kernel;
import dev.spirvana.jit.internal.kernel.KernelCompiler;
import dev.spirvana.jit.internal.kernel.SweepSource;
import dev.spirvana.jit.internal.kernel.VectorApi;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An expression that a host applies to rows of words, such as the spans of a triangle. It runs as
 * generated code: a word at a time at first, and a vector at a time once it is hot. Threads may
 * share it, each with a {@link Sweeper}.
 */
public final class Sweep {
  private static final int HOT_ROWS = 20_000;

  private final int copies;
  private final Consumer<Row> body;
  private volatile @Nullable Kernel scalar;
  private volatile @Nullable Compilation vector;
  private @Nullable Kernel eager;
  private int rows;
  private long due;

  /**
   * The body may be called again, for each form of the code.
   *
   * @param columns how many to take at once, if vectors have fewer lanes; at most a subgroup's.
   *     More waste work at a row's end, but make it less often a surprise to the processor
   */
  public Sweep(int columns, Consumer<Row> body) {
    this.copies = Math.max(1, columns / VectorApi.LANES);
    this.body = body;
  }

  /** How many columns its vector code takes at once. */
  int columns() {
    return copies * VectorApi.LANES;
  }

  /** The code for vectors, if it is fast by now. Asking counts as a run over so many rows. */
  @Nullable Kernel vector(int count) {
    Compilation requested = vector;
    if (requested == null && VectorApi.LANES > 1 && isHot(count)) {
      requested = compile(Jit.Compilers.WARMING);
      vector = requested;
    }
    return requested == null ? null : requested.kernel();
  }

  /** Counts may be lost between threads, which does no harm. */
  private boolean isHot(int count) {
    if (rows < HOT_ROWS) {
      rows += count;
      due = rows < HOT_ROWS ? 0 : System.nanoTime() + VectorApi.DELAY_NANOS;
      return false;
    }
    return System.nanoTime() - due >= 0;
  }

  Kernel scalar() {
    Kernel made = scalar;
    if (made == null) {
      made = Objects.requireNonNull(compile(Jit.Compilers.EAGER_SCALAR).kernel());
      scalar = made;
    }
    return made;
  }

  /** The code for vectors, however cold; null if the JVM has none. */
  synchronized @Nullable Kernel eager() {
    if (eager == null && VectorApi.LANES > 1) {
      eager = compile(Jit.Compilers.EAGER).kernel();
    }
    return eager;
  }

  private Compilation compile(KernelCompiler compiler) {
    Row row = new Row(new Builder(), compiler.width(), compiler.width() == 1 ? 1 : copies);
    body.accept(row);
    return compiler.request(SweepSource.of(row.builder, compiler.width() > 1, row.copies));
  }

  /**
   * What the body sees of a row. Regions and parameters are those of the {@link Sweeper}. The body
   * gets a whole vector of columns, of which only those that are {@link #inside} are new, and in
   * the row's range.
   */
  public static final class Row {
    private final Builder builder;
    private final int width;
    private final int copies;
    private Bool inside;

    private Row(Builder builder, int width, int copies) {
      this.copies = copies;
      this.builder = builder;
      this.width = width;
      this.inside = builder.bool(false);
    }

    public Int number() {
      return builder.parameter(SweepSource.ROW);
    }

    public Int parameter(int number) {
      return builder.parameter(SweepSource.FIRST_FREE + number);
    }

    /** A word that is the same for the whole row. */
    public Int read(int region, Int index) {
      return builder.address(builder.integer(region), index).immutable().load();
    }

    /**
     * Says which columns the row has, which end by {@code limit}, and gives the column. The body
     * also gets others before the limit, so no other thread may write those, and every region must
     * have their words.
     */
    public Int columns(Int from, Int to, Int limit) {
      List<Int> bounds = List.of(from, to, limit);
      for (int i = 0; i < bounds.size(); i++) {
        builder
            .address(builder.integer(SweepSource.BOUNDS), builder.integer(i))
            .store(builder.bool(true), bounds.get(i));
      }
      inside = width == 1 ? builder.bool(true) : inside(from, to);
      return builder.lane();
    }

    public Bool inside() {
      return inside;
    }

    /** Like {@link #inside()}, for a part of the row's columns. */
    public Bool inside(Int from, Int to) {
      Int first = from.max(builder.parameter(SweepSource.FIRST_NEW));
      return first.minus(1).lessThan(builder.lane()).and(builder.lane().lessThan(to));
    }

    /** Each column's word of a region, where that of column 0 would be at {@code origin}. */
    public Int load(int region, Int origin) {
      return address(region, origin).load();
    }

    /** Stores in all of the columns that the body gets. */
    public void store(int region, Int origin, Int value) {
      address(region, origin).store(builder.bool(true), value);
    }

    /** Adds the columns in which a condition holds to a {@linkplain Sweeper#takeCount count}. */
    public void count(int counter, Bool condition) {
      if (copies > 1) {
        throw new IllegalStateException("a sweep that counts takes one vector at a time");
      }
      Int origin = builder.integer(counter * Batch.SUBGROUP);
      store(SweepSource.COUNTS, origin, load(SweepSource.COUNTS, origin).minus(condition.bits()));
    }

    private Address address(int region, Int origin) {
      return builder.address(builder.integer(region), builder.lane()).plus(origin);
    }
  }
}
