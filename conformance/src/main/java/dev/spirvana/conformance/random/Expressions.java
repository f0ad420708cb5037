package dev.spirvana.conformance.random;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes random computations. No NaN's payload reaches an integer, since engines may differ there.
 */
final class Expressions {
  /**
   * On each line: a result type, instructions to choose from, and their operands. A type stands for
   * any value of it, and {@code #n} for a constant.
   */
  private static final String COMMON =
      """
      uint IAdd|ISub|IMul|BitwiseXor|BitwiseOr|BitwiseAnd uint uint
      uint IAdd|ISub|BitwiseXor uint uint
      uint IAdd|IMul|BitwiseXor uint uint
      uint UDiv|UMod|SDiv|SRem|SMod uint uint
      uint ShiftLeftLogical|ShiftRightLogical|ShiftRightArithmetic uint small
      uint Not|SNegate|BitCount|BitReverse|.SAbs|.FindILsb|.FindUMsb|.FindSMsb uint
      uint .UMin|.UMax|.SMin|.SMax uint uint
      uint BitFieldUExtract|BitFieldSExtract uint small small
      uint Select bool uint uint
      uint ConvertFToU|ConvertFToS float
      uint Bitcast number
      bool IEqual|INotEqual|ULessThan|SLessThanEqual small small
      bool ULessThan|SLessThan|UGreaterThanEqual|SGreaterThan uint uint
      bool FOrdLessThan|FUnordLessThan|FOrdGreaterThanEqual|FOrdEqual|FUnordNotEqual float float
      bool LogicalAnd|LogicalOr|LogicalNotEqual|LogicalEqual bool bool
      bool LogicalNot bool
      bool Select bool bool bool
      float FAdd|FSub|FMul|FDiv|.FMin|.FMax|.Step float float
      float FAdd|FSub|FMul float float
      float FNegate|.FAbs|.Floor|.Fract|.Sqrt|.Sin|.Exp2|.Log2|.RoundEven|.Trunc float
      float .Fma|.FMix float float float
      float ConvertSToF|ConvertUToF small
      float ConvertSToF|ConvertUToF uint
      float Select bool float float
      float Dot vec3 vec3
      float VectorExtractDynamic vec3 index
      vec3 CompositeConstruct float float float
      vec3 FAdd|FMul|.Cross vec3 vec3
      vec3 VectorTimesScalar vec3 float
      vec3 VectorInsertDynamic vec3 float index
      vec3 VectorShuffle vec3 vec3 4 0 2
      """;

  private static final String OTHER_WIDTHS =
      """
      uint UConvert|SConvert ulong
      uint UConvert|SConvert ushort
      uint UConvert|SConvert uchar
      bool ULessThan|SLessThan|IEqual ulong ulong
      bool SLessThan ushort ushort
      bool FOrdLessThan double double
      float FConvert double
      float FConvert half
      ulong UConvert|SConvert uint
      ulong IAdd|ISub|IMul|BitwiseXor|UDiv|SRem ulong ulong
      ulong ShiftLeftLogical|ShiftRightLogical|ShiftRightArithmetic ulong small
      ulong Select bool ulong ulong
      ulong ConvertFToS double
      ushort UConvert uint
      ushort IAdd|IMul|SDiv|.SMax ushort ushort
      uchar UConvert uint
      uchar ISub|IMul|SMod|.UMin uchar uchar
      double FConvert float
      double ConvertSToF ulong
      double FAdd|FMul|FDiv double double
      half FConvert float
      half FAdd|FMul half half
      """;

  private static final String SUBGROUP =
      """
      uint GroupNonUniformIAdd|GroupNonUniformUMax|GroupNonUniformBitwiseXor #3 Reduce uint
      uint GroupNonUniformIAdd|GroupNonUniformSMin #3 ExclusiveScan uint
      uint GroupNonUniformIMul #3 ClusteredReduce uint #4
      uint GroupNonUniformBroadcastFirst #3 uint
      uint GroupNonUniformShuffle|GroupNonUniformShuffleXor|GroupNonUniformShuffleUp #3 uint small
      uint GroupNonUniformQuadSwap|GroupNonUniformQuadBroadcast #3 uint #1
      uint GroupNonUniformBallotBitCount #3 InclusiveScan uvec4
      uint CompositeExtract uvec4 0
      float GroupNonUniformFAdd|GroupNonUniformFMax #3 InclusiveScan float
      bool GroupNonUniformElect #3
      bool GroupNonUniformAll|GroupNonUniformAny #3 bool
      bool GroupNonUniformAllEqual #3 small
      """;

  private static final List<Integer> INTEGERS =
      List.of(0, 1, 2, 3, 4, 7, 10, 31, 255, 1000003, 0x9e3779b9, -1, -2, 1 << 31, ~(1 << 31));
  private static final List<String> FLOATS =
      List.of("0", "-0.0", "1", "-1", "0.5", "2", "0.1", "-3.75", "1000", "1e-3");

  /** Supplies the values that expressions are made of. */
  interface Leaves {
    /** The values of a type that are at hand. */
    List<String> held(String type, boolean uniform);

    /** Loads an integer from memory. */
    String load(boolean uniform);
  }

  private final Assembly out;
  private final Features features;
  private final Leaves leaves;
  private final List<List<String>> uniformRules;
  private final List<List<String>> allRules;

  Expressions(Assembly out, Features features, Leaves leaves) {
    this.out = out;
    this.features = features;
    this.leaves = leaves;
    this.uniformRules = rules(COMMON + (features.otherWidths() ? OTHER_WIDTHS : ""));
    this.allRules =
        Stream.concat(uniformRules.stream(), rules(features.subgroups() ? SUBGROUP : "").stream())
            .toList();
  }

  private static List<List<String>> rules(String table) {
    return table.lines().map(line -> List.of(line.split(" ", -1))).toList();
  }

  /** A value that, if {@code uniform}, is the same throughout a workgroup. */
  String of(String type, boolean uniform) {
    return of(type, uniform, out.below(features.expressionDepth() + 1));
  }

  /** An integer from 0 up to, but without, a bound. */
  String below(int bound, boolean uniform) {
    return out.value("uint", "UMod", of("uint", uniform, out.below(2)), out.uint(bound));
  }

  /** An integer made of all the bits of a value. */
  String digest(String type, String value) {
    return switch (type) {
      case "bool" -> out.value("uint", "Select", value, out.uint(5), out.uint(9));
      case "float" -> out.value("uint", "Bitcast", withoutNaN(value));
      case "vec3" -> digest("float", out.value("float", "Dot", value, value));
      case "ulong" -> out.value("uint", "UConvert", reduce(value));
      default -> value;
    };
  }

  private String reduce(String wide) {
    return out.value("ulong", "UMod", wide, out.constant("ulong", 4294967291L));
  }

  private String withoutNaN(String real) {
    return out.value(
        "float", "Select", out.value("bool", "IsNan", real), out.constant("float", 7), real);
  }

  private String of(String type, boolean uniform, int depth) {
    return switch (type) {
      case "small" -> out.value("uint", "BitwiseAnd", of("uint", uniform, depth), out.uint(7));
      case "index" -> below(3, uniform);
      case "number" -> withoutNaN(of("float", uniform, depth));
      case "uvec4" ->
          out.value(type, "GroupNonUniformBallot", out.uint(3), of("bool", uniform, depth));
      default -> depth <= 0 ? leaf(type, uniform) : apply(type, uniform, depth);
    };
  }

  private String apply(String type, boolean uniform, int depth) {
    List<String> rule =
        out.pick(
            (uniform ? uniformRules : allRules)
                .stream().filter(candidate -> candidate.get(0).equals(type)).toList());
    String op = out.pick(Arrays.asList(rule.get(1).split("\\|", -1)));
    List<String> operands = new ArrayList<>();
    for (String operand : rule.subList(2, rule.size())) {
      operands.add(
          operand.startsWith("#")
              ? out.uint(Integer.parseInt(operand.substring(1)))
              : Character.isLowerCase(operand.charAt(0))
                  ? of(operand, uniform, depth - 1 - out.below(2))
                  : operand);
    }
    String text = String.join(" ", operands);
    return op.startsWith(".")
        ? out.value(type, "ExtInst", "%glsl", op.substring(1), text)
        : out.value(type, op, text);
  }

  private String leaf(String type, boolean uniform) {
    List<String> held = leaves.held(type, uniform);
    if (!held.isEmpty() && !out.oneIn(3)) {
      return out.pick(held);
    }
    return switch (type) {
      case "uint" -> out.oneIn(2) ? leaves.load(uniform) : out.uint(out.pick(INTEGERS));
      case "bool" -> out.value(type, "ULessThan", below(4, uniform), out.uint(out.below(3) + 1));
      case "float", "half", "double" ->
          out.oneIn(2)
              ? out.constant(type, out.pick(FLOATS))
              : out.value(type, "ConvertUToF", below(11, uniform));
      case "vec3" -> {
        String real = leaf("float", uniform);
        yield out.value(type, "CompositeConstruct", real, leaf("float", uniform), real);
      }
      default -> out.value(type, "SConvert", leaf("uint", uniform));
    };
  }
}
