package dev.spirvana.check;

import dev.spirvana.interpreter.Action;
import dev.spirvana.interpreter.Machine;
import dev.spirvana.model.Block;
import dev.spirvana.model.ShaderFunction;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.SourceLine;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How many invocations ran each source line and took each branch, over any number of modules and
 * threads. Helper invocations do not count.
 */
public final class Coverage {
  /** Instructions that may bear the line of whatever came before them. */
  private static final Set<Op> LINELESS = EnumSet.of(Op.Variable, Op.Unreachable);

  private static final Set<Op> JUMPS = EnumSet.of(Op.Branch, Op.Return);

  /** The counts of a line's blocks, and of the arms of its decisions, in the order of the code. */
  private record Line(List<LongAdder> blocks, List<List<LongAdder>> decisions) {}

  private final Map<String, SortedMap<Integer, Line>> files = new TreeMap<>();

  /** Where one module's blocks count, by the index of their terminators. */
  static final class Counters {
    private final Map<Integer, List<LongAdder>> lines = new HashMap<>();
    private final Map<Integer, Map<Integer, LongAdder>> arms = new HashMap<>();
    private final BitSet counted = new BitSet();

    /** An observer that counts, and then lets another see the action. */
    Machine.Observer before(Machine.Observer next, Machine machine) {
      return new Machine.Observer() {
        @Override
        public void starting() {
          next.starting();
        }

        @Override
        public void computed(@Nullable Instruction in, Action action) {
          if (in != null && counted.get(in.index())) {
            count(machine, in, action);
          }
          next.computed(in, action);
        }
      };
    }

    private void count(Machine machine, Instruction terminator, Action action) {
      int invocations = invocations(machine, machine.activeLanes());
      lines.getOrDefault(terminator.index(), List.of()).forEach(line -> line.add(invocations));
      for (Action.Branch branch : action.branches()) {
        LongAdder arm =
            arms.getOrDefault(terminator.index(), Map.of()).get(branch.target().label());
        if (arm != null) {
          arm.add(
              invocations(
                  machine, Lanes.where(machine, action.routine().operand(branch.condition()))));
        }
      }
    }

    private static int invocations(Machine machine, BitSet lanes) {
      if (machine.program().harness().lanesAreCopies()) {
        return lanes.isEmpty() ? 0 : 1;
      }
      int count = lanes.cardinality();
      if (machine.program().entry().stage() == Stage.FRAGMENT) {
        for (int lane = lanes.nextSetBit(0); lane >= 0; lane = lanes.nextSetBit(lane + 1)) {
          count -= machine.isHelper(lane) ? 1 : 0;
        }
      }
      return count;
    }
  }

  /** Adds a module's lines, which share their counts with the same lines of other modules. */
  synchronized Counters counters(ShaderModule module) {
    Counters counters = new Counters();
    Map<SourceLine, Integer> blocksSeen = new HashMap<>();
    Map<SourceLine, Integer> decisionsSeen = new HashMap<>();
    for (ShaderFunction function : module.functions()) {
      List<Block> blocks = new ArrayList<>(function.blocks());
      blocks.sort(Comparator.comparingInt(block -> block.terminator().index()));
      for (Block block : blocks) {
        Instruction terminator = block.terminator();
        List<LongAdder> own = new ArrayList<>();
        for (SourceLine line : lines(module, block, blocksSeen.keySet())) {
          own.add(
              element(
                  line(line).blocks(),
                  blocksSeen.merge(line, 1, Integer::sum) - 1,
                  LongAdder::new));
        }
        counters.lines.put(terminator.index(), own);
        counters.counted.set(terminator.index());
        int[] targets = Arrays.stream(module.targets(terminator)).distinct().toArray();
        SourceLine at = module.line(terminator).orElse(null);
        if (targets.length > 1 && at != null) {
          List<LongAdder> decision =
              element(
                  line(at).decisions(),
                  decisionsSeen.merge(at, 1, Integer::sum) - 1,
                  ArrayList::new);
          Map<Integer, LongAdder> arms = new HashMap<>();
          for (int arm = 0; arm < targets.length; arm++) {
            arms.put(targets[arm], element(decision, arm, LongAdder::new));
          }
          counters.arms.put(terminator.index(), arms);
        }
      }
    }
    return counters;
  }

  /** A jump only counts for a line of its own, such as a {@code break}. */
  private static List<SourceLine> lines(ShaderModule module, Block block, Set<SourceLine> seen) {
    return Stream.concat(block.body().stream(), Stream.of(block.terminator()))
        .filter(in -> !LINELESS.contains(in.op()))
        .flatMap(in ->
            module
                .line(in)
                .filter(line -> !JUMPS.contains(in.op()) || !seen.contains(line))
                .stream())
        .distinct()
        .toList();
  }

  /** The files that have lines, as the modules name them. */
  public synchronized List<String> files() {
    return List.copyOf(files.keySet());
  }

  /**
   * Makes up for the functions that a compiler drops because nothing calls them: each that has no
   * line so far gets its first, as one that never ran.
   *
   * @param starts the first lines of all functions of the file
   */
  public synchronized void addFunctions(String file, List<Integer> starts) {
    for (int start : starts) {
      int end =
          starts.stream()
              .filter(other -> other > start)
              .min(Integer::compare)
              .orElse(Integer.MAX_VALUE);
      if (files.getOrDefault(file, new TreeMap<>()).subMap(start, end).isEmpty()) {
        line(new SourceLine(file, start));
      }
    }
  }

  private Line line(SourceLine line) {
    return files
        .computeIfAbsent(line.file(), _ -> new TreeMap<>())
        .computeIfAbsent(line.line(), _ -> new Line(new ArrayList<>(), new ArrayList<>()));
  }

  private static <T> T element(List<T> list, int index, Supplier<T> fresh) {
    if (index == list.size()) {
      list.add(fresh.get());
    }
    return list.get(index);
  }

  /**
   * The counts so far, as an LCOV tracefile.
   *
   * @param paths gives the path to report for a file as the modules name it, or none to omit it
   */
  public synchronized String toLcov(Function<String, Optional<String>> paths) {
    StringBuilder text = new StringBuilder();
    files.forEach((file, lines) -> paths.apply(file).ifPresent(path -> write(text, path, lines)));
    return text.toString();
  }

  private static void write(StringBuilder text, String path, SortedMap<Integer, Line> lines) {
    List<String> branches = new ArrayList<>();
    List<String> counts = new ArrayList<>();
    lines.forEach((number, line) -> {
      counts.add(
          "DA:" + number + "," + line.blocks().stream().mapToLong(LongAdder::sum).max().orElse(0));
      for (int i = 0; i < line.decisions().size(); i++) {
        List<LongAdder> arms = line.decisions().get(i);
        boolean reached = arms.stream().anyMatch(arm -> arm.sum() > 0);
        for (int arm = 0; arm < arms.size(); arm++) {
          branches.add(
              "BRDA:" + number + "," + i + "," + arm + "," + (reached ? arms.get(arm) : "-"));
        }
      }
    });
    text.append("SF:").append(path).append('\n');
    section(text, branches, "BR");
    section(text, counts, "L");
    text.append("end_of_record\n");
  }

  /** Records that end in a count, and then how many were found and how many hit. */
  private static void section(StringBuilder text, List<String> records, String summary) {
    records.forEach(record -> text.append(record).append('\n'));
    long hit =
        records.stream().filter(record -> !record.endsWith(",0") && !record.endsWith("-")).count();
    text.append(summary + "F:" + records.size() + "\n" + summary + "H:" + hit + "\n");
  }
}
