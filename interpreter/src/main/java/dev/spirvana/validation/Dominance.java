package dev.spirvana.validation;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.Block;
import dev.spirvana.model.ShaderFunction;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.Arrays;
import java.util.List;

/** Knows which values have been computed at each place in a function, on every way there. */
final class Dominance {
  private static final int NONE = -1;

  private final ShaderModule module;
  private final int start;

  /** The block of each of the function's instructions. */
  private final int[] homes;

  /** For each block, the last that control passes on every way to it. */
  private final int[] parents;

  /** A block dominates those whose numbers lie in a range from its own, of its size. */
  private final int[] numbers;

  private final int[] sizes;

  Dominance(ShaderModule module, ShaderFunction function) {
    List<Block> blocks = function.blocks();
    this.module = module;
    this.start = function.definition().index();
    this.homes = new int[function.instructions().size()];
    this.parents = new int[blocks.size()];
    this.numbers = new int[blocks.size()];
    this.sizes = new int[blocks.size()];
    Arrays.fill(homes, NONE);
    Arrays.fill(parents, 1, parents.length, NONE);
    settle(function.parameters(), 0);
    for (Block block : blocks) {
      if (isReachable(block)) {
        settle(block.phis(), block.position());
        settle(block.body(), block.position());
        for (int label : module.targets(block.terminator())) {
          link(block.position(), function.block(label).position());
        }
      }
    }
    number();
  }

  private void settle(List<Instruction> instructions, int block) {
    for (Instruction in : instructions) {
      homes[in.index() - start] = block;
    }
  }

  /** Branches back lead to loop headers, and so open no new way. */
  private void link(int from, int to) {
    if (to > from) {
      int common = from;
      for (int other = parents[to]; other != NONE && other != common; ) {
        if (other > common) {
          other = parents[other];
        } else {
          common = parents[common];
        }
      }
      parents[to] = common;
    }
  }

  private void number() {
    Arrays.fill(sizes, 1);
    for (int block = parents.length - 1; block > 0; block--) {
      if (parents[block] != NONE) {
        sizes[parents[block]] += sizes[block];
      }
    }
    int[] given = new int[parents.length];
    for (int block = 1; block < parents.length; block++) {
      int parent = parents[block];
      if (parent != NONE) {
        numbers[block] = numbers[parent] + 1 + given[parent];
        given[parent] += sizes[block];
      }
    }
  }

  boolean isReachable(Block block) {
    return parents[block.position()] != NONE;
  }

  /** Checks that an id, if it is a value, is known when an instruction of a block runs. */
  void requireKnown(int id, Block block, Instruction user) {
    Instruction definition = module.definition(id);
    if (definition.type() == 0
        || definition.op() == Op.Function
        || module.isConstant(id)
        || (definition.op() == Op.Variable
            && definition.operand(0) != StorageClass.Function.code())) {
      return;
    }
    int at = definition.index() - start;
    if (at < 0 || at >= homes.length) {
      throw new InvalidInputException("%" + id + " is no value of this function");
    }
    int home = homes[at];
    int number = numbers[block.position()];
    boolean known =
        home == block.position()
            ? definition.index() < user.index()
            : home != NONE && number >= numbers[home] && number < numbers[home] + sizes[home];
    if (!known) {
      throw new InvalidInputException("%" + id + " is not defined on every way to this use");
    }
  }
}
