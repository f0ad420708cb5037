package dev.spirvana.conformance.random;

import java.util.List;

/**
 * What one shader is made of. Each leaves some things out, so that the rest meet more often.
 *
 * @param statements roughly how many a function has
 * @param effects whether memory is written before the end; loops without that fuse into kernels
 */
record Features(
    int workgroupSize,
    int statements,
    int expressionDepth,
    int functions,
    boolean effects,
    boolean subgroups,
    boolean otherWidths) {

  static Features choose(Assembly dice) {
    return new Features(
        dice.pick(List.of(1, 7, 16, 32, 48, 64, 160, 256)),
        dice.pick(List.of(2, 4, 8, 16, 30)),
        1 + dice.below(3),
        dice.below(4),
        !dice.oneIn(3),
        dice.oneIn(3),
        dice.oneIn(3));
  }
}
