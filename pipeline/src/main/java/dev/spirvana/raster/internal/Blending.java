package dev.spirvana.raster.internal;

import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;
import dev.spirvana.raster.Blend;
import dev.spirvana.raster.LogicOp;
import java.util.List;

/** The operands of the blend equations, each a red, green, blue and alpha. */
record Blending(
    List<Real> source, List<Real> secondSource, List<Real> destination, List<Real> constant) {
  Real apply(Blend.Equation equation, int component) {
    Real from = source.get(component);
    Real to = destination.get(component);
    Real weightedFrom = weigh(from, equation.source(), component);
    Real weightedTo = weigh(to, equation.destination(), component);
    return switch (equation.operator()) {
      case ADD ->
          equation.destination() == Blend.Factor.ZERO
              ? weightedFrom
              : equation.destination() == Blend.Factor.ONE
                  ? weightedFrom.plus(to)
                  : to.fma(factor(equation.destination(), component), weightedFrom);
      case SUBTRACT -> weightedFrom.minus(weightedTo);
      case REVERSE_SUBTRACT -> weightedTo.minus(weightedFrom);
      case MIN -> from.min(to);
      case MAX -> from.max(to);
    };
  }

  private Real weigh(Real value, Blend.Factor factor, int component) {
    return factor == Blend.Factor.ONE
        ? value
        : factor == Blend.Factor.ZERO ? value.constant(0) : value.times(factor(factor, component));
  }

  private Real factor(Blend.Factor factor, int component) {
    Real one = source.get(0).constant(1);
    Real base =
        switch (factor) {
          case ZERO -> one.constant(0);
          case ONE -> one;
          case SRC_COLOR, ONE_MINUS_SRC_COLOR -> source.get(component);
          case DST_COLOR, ONE_MINUS_DST_COLOR -> destination.get(component);
          case SRC_ALPHA, ONE_MINUS_SRC_ALPHA -> source.get(3);
          case DST_ALPHA, ONE_MINUS_DST_ALPHA -> destination.get(3);
          case CONSTANT_COLOR, ONE_MINUS_CONSTANT_COLOR -> constant.get(component);
          case CONSTANT_ALPHA, ONE_MINUS_CONSTANT_ALPHA -> constant.get(3);
          case SRC_ALPHA_SATURATE ->
              component == 3 ? one : source.get(3).min(one.minus(destination.get(3)));
          case SRC1_COLOR, ONE_MINUS_SRC1_COLOR -> secondSource.get(component);
          case SRC1_ALPHA, ONE_MINUS_SRC1_ALPHA -> secondSource.get(3);
        };
    return factor.name().startsWith("ONE_MINUS") ? one.minus(base) : base;
  }

  static Int logic(LogicOp op, Int source, Int destination) {
    return switch (op) {
      case CLEAR -> source.constant(0);
      case AND -> source.and(destination);
      case AND_REVERSE -> source.and(destination.not());
      case COPY -> source;
      case AND_INVERTED -> source.not().and(destination);
      case NO_OP -> destination;
      case XOR -> source.xor(destination);
      case OR -> source.or(destination);
      case NOR -> source.or(destination).not();
      case EQUIVALENT -> source.xor(destination).not();
      case INVERT -> destination.not();
      case OR_REVERSE -> source.or(destination.not());
      case COPY_INVERTED -> source.not();
      case OR_INVERTED -> source.not().or(destination);
      case NAND -> source.and(destination).not();
      case SET -> source.constant(-1);
    };
  }
}
