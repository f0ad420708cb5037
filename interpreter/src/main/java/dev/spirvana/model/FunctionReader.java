package dev.spirvana.model;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cuts a function into blocks, puts them in structured order, and checks that order. */
final class FunctionReader {
  private static final Set<Op> TERMINATORS =
      EnumSet.of(
          Op.Branch,
          Op.BranchConditional,
          Op.Switch,
          Op.Return,
          Op.ReturnValue,
          Op.Kill,
          Op.TerminateInvocation,
          Op.Unreachable);

  private final ShaderModule module;
  private final Map<Integer, Draft> drafts = new LinkedHashMap<>();

  private static final class Draft {
    final Instruction label;
    final List<Instruction> phis = new ArrayList<>();
    final List<Instruction> body = new ArrayList<>();
    @Nullable Instruction merge;
    Instruction last;
    int position = -1;
    boolean seen;

    Draft(Instruction label) {
      this.label = label;
      this.last = label;
    }
  }

  private FunctionReader(ShaderModule module) {
    this.module = module;
  }

  static ShaderFunction read(ShaderModule module, List<Instruction> instructions) {
    FunctionReader reader = new FunctionReader(module);
    List<Instruction> parameters = reader.cut(instructions);
    List<Block> blocks = reader.order().stream().map(reader::finish).toList();
    reader.check(blocks);
    return new ShaderFunction(
        module.name(instructions.get(0).result()), instructions, parameters, blocks);
  }

  private List<Instruction> cut(List<Instruction> instructions) {
    List<Instruction> parameters = new ArrayList<>();
    Draft open = null;
    for (Instruction in : instructions.subList(1, instructions.size())) {
      if (module.isInert(in)) {
        continue;
      }
      if (open == null) {
        if (in.op() == Op.Label) {
          open = new Draft(in);
          drafts.put(in.result(), open);
        } else if (in.op() == Op.FunctionParameter && drafts.isEmpty()) {
          parameters.add(in);
        } else if (in.op() != Op.FunctionEnd || drafts.isEmpty()) {
          throw invalid(in, "a block must start here, with OpLabel");
        }
      } else if (TERMINATORS.contains(in.op())) {
        open.last = in;
        open = null;
      } else {
        switch (in.op()) {
          case Label, FunctionEnd, FunctionParameter ->
              throw invalid(in, "the block before it ends without a branch or return");
          case LoopMerge, SelectionMerge -> open.merge = in;
          case Phi -> open.phis.add(in);
          default -> open.body.add(in);
        }
      }
    }
    return parameters;
  }

  /**
   * Reverse post-order, visiting merge blocks and continue targets first so that they come last.
   */
  private List<Draft> order() {
    Deque<Draft> ordered = new ArrayDeque<>();
    Deque<Draft> path = new ArrayDeque<>();
    Deque<Deque<Integer>> unvisited = new ArrayDeque<>();
    Draft next = drafts.values().iterator().next();
    do {
      if (next != null && !next.seen) {
        next.seen = true;
        path.push(next);
        unvisited.push(successors(next));
      }
      Integer label = unvisited.element().poll();
      next = label == null ? null : draft(label, path.element().last);
      if (label == null) {
        unvisited.pop();
        ordered.push(path.pop());
      }
    } while (!path.isEmpty());
    List<Draft> list = List.copyOf(ordered);
    for (int i = 0; i < list.size(); i++) {
      list.get(i).position = i;
    }
    return list;
  }

  private Deque<Integer> successors(Draft draft) {
    Deque<Integer> labels = new ArrayDeque<>();
    for (int target : module.targets(draft.last)) {
      labels.push(target);
    }
    if (draft.merge != null) {
      if (draft.merge.op() == Op.LoopMerge) {
        labels.push(draft.merge.operand(1));
      }
      labels.push(draft.merge.operand(0));
    }
    return labels;
  }

  private Draft draft(int label, Instruction user) {
    Draft draft = drafts.get(label);
    if (draft == null) {
      throw invalid(user, "%" + label + " is no block of this function");
    }
    return draft;
  }

  private Block finish(Draft draft) {
    int loopEnd = 0;
    if (draft.merge != null && draft.merge.op() == Op.LoopMerge) {
      loopEnd = draft(draft.merge.operand(0), draft.merge).position;
      if (loopEnd <= draft.position) {
        throw invalid(draft.merge, "a loop's merge block must come after the loop");
      }
    }
    return new Block(
        draft.label.result(),
        draft.position,
        List.copyOf(draft.phis),
        List.copyOf(draft.body),
        draft.last,
        loopEnd);
  }

  private void check(List<Block> blocks) {
    List<@Nullable Block> outerLoop = new ArrayList<>();
    Deque<Block> loops = new ArrayDeque<>();
    Deque<Integer> constructEnds = new ArrayDeque<>();
    for (Block block : blocks) {
      while (!loops.isEmpty() && !loops.element().encloses(block.position())) {
        loops.pop();
      }
      outerLoop.add(loops.peek());
      if (block.isLoopHeader()) {
        if (!loops.isEmpty() && block.loopEnd() > loops.element().loopEnd()) {
          throw invalid(block.terminator(), "this loop overlaps the end of the loop around it");
        }
        loops.push(block);
      }
      constructEnds.removeIf(end -> end <= block.position());
      Instruction merge = draft(block.label(), block.terminator()).merge;
      if (merge != null) {
        constructEnds.push(draft(merge.operand(0), merge).position);
        if (constructEnds.size() > module.limits().nesting()) {
          throw invalid(
              merge,
              "branches and loops nest deeper than the limit of " + module.limits().nesting());
        }
      }
    }
    for (Block block : blocks) {
      for (int label : module.targets(block.terminator())) {
        Block target = blocks.get(draft(label, block.terminator()).position);
        Block entered =
            target.position() <= block.position() ? target : outerLoop.get(target.position());
        if (target.position() == 0 || (entered != null && !entered.encloses(block.position()))) {
          throw invalid(
              block.terminator(),
              "the branch to %"
                  + label
                  + " is not structured: it must lead forward, or back to its loop's header");
        }
      }
    }
  }

  private static InvalidInputException invalid(Instruction in, String cause) {
    return new InvalidInputException(in.place() + ": " + cause);
  }
}
