package dev.spirvana.validation;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The types of the instructions whose rule fits on a line. */
final class Signatures {
  /**
   * A signature, and under it the core and GLSL.std.450 instructions that have it. A signature is a
   * {@linkplain Match#fits pattern} for the result, "=", and one for each operand; {@code _} is a
   * literal, and operands after {@code ?} may be absent.
   */
  private static final String TABLE =
      """
      fN:W = fN:W
        FNegate QuantizeToF16 DPdx DPdy Fwidth DPdxFine DPdyFine FwidthFine DPdxCoarse DPdyCoarse
        FwidthCoarse Round RoundEven Trunc FAbs FSign Floor Ceil Fract Radians Degrees Sin Cos Tan
        Asin Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh Exp Log Exp2 Log2 Sqrt InverseSqrt Normalize
      fN:W = fN:W fN:W
        FAdd FSub FMul FDiv FRem FMod Atan2 Pow FMin FMax NMin NMax Step Reflect
      fN:W = fN:W fN:W fN:W
        FmaKHR Fma FClamp NClamp FMix SmoothStep FaceForward
      f1:W = fN:W
        Length
      f1:W = fN:W fN:W
        Dot Distance
      f3:W = f3:W f3:W
        Cross
      fN:W = fN:W fN:W f1
        Refract
      fN:W = fN:W iN
        Ldexp
      fN:W = fN:W *fN:W
        Modf
      fN:W = fN:W *iN
        Frexp
      fN:W,fN:W = fN:W
        ModfStruct
      fN:W,iN = fN:W
        FrexpStruct
      fN:W = fN:W f1:W
        VectorTimesScalar
      fRC:W = fRC:W f1:W
        MatrixTimesScalar
      fC:W = fR:W fRC:W
        VectorTimesMatrix
      fR:W = fRC:W fC:W
        MatrixTimesVector
      fRC:W = fRN:W fNC:W
        MatrixTimesMatrix
      fRC:W = fR:W fC:W
        OuterProduct
      fRC:W = fCR:W
        Transpose
      f1:W = fNN:W
        Determinant
      fNN:W = fNN:W
        MatrixInverse
      iN:W = iN:W
        SNegate Not BitReverse SAbs SSign
      iN:W = iN:W iN:W
        IAdd ISub IMul UDiv SDiv UMod SRem SMod BitwiseOr BitwiseXor BitwiseAnd UMin SMin UMax SMax
      iN:W = iN:W iN:W iN:W
        UClamp SClamp
      iN:W,iN:W = iN:W iN:W
        IAddCarry ISubBorrow UMulExtended SMulExtended
      iN:W = iN:W iN
        ShiftLeftLogical ShiftRightLogical ShiftRightArithmetic
      iN:W = iN:W iN:W i1 i1
        BitFieldInsert
      iN:W = iN:W i1 i1
        BitFieldSExtract BitFieldUExtract
      iN = iN
        UConvert SConvert BitCount FindILsb FindSMsb FindUMsb
      i1 = iN:W iN:W ? _
        SDot UDot SUDot
      i1:V = iN:W iN:W i1:V ? _
        SDotAccSat UDotAccSat SUDotAccSat
      iN = fN
        ConvertFToU ConvertFToS
      fN = iN
        ConvertSToF ConvertUToF
      fN = fN
        FConvert
      i1:32 = f4:32
        PackSnorm4x8 PackUnorm4x8
      i1:32 = f2:32
        PackSnorm2x16 PackUnorm2x16 PackHalf2x16
      f4:32 = i1:32
        UnpackSnorm4x8 UnpackUnorm4x8
      f2:32 = i1:32
        UnpackSnorm2x16 UnpackUnorm2x16 UnpackHalf2x16
      f1:64 = i2:32
        PackDouble2x32
      i2:32 = f1:64
        UnpackDouble2x32
      bN = iN:W iN:W
        IEqual INotEqual UGreaterThan SGreaterThan UGreaterThanEqual SGreaterThanEqual ULessThan
        SLessThan ULessThanEqual SLessThanEqual
      bN = fN:W fN:W
        FOrdEqual FUnordEqual FOrdNotEqual FUnordNotEqual FOrdLessThan FUnordLessThan
        FOrdGreaterThan FUnordGreaterThan FOrdLessThanEqual FUnordLessThanEqual
        FOrdGreaterThanEqual FUnordGreaterThanEqual
      bN = fN
        IsNan IsInf
      bN = bN
        LogicalNot
      bN = bN bN
        LogicalEqual LogicalNotEqual LogicalOr LogicalAnd
      b1 = bN
        Any All
      T = T
        CopyObject CopyLogical
      T = T T
        ExpectKHR
      K1:W = KN:W i1
        VectorExtractDynamic
      KN:W = KN:W K1:W i1
        VectorInsertDynamic
      T = *T
        Load
      = *T T
        Store
      = *T *T
        CopyMemory
      b1 = *T *T
        PtrEqual PtrNotEqual
      i1 = *T *T
        PtrDiff
      i1 = *T
        ConvertPtrToU
      n1:W = *n1:W i1 i1
        AtomicLoad
      = *n1:W i1 i1 n1:W
        AtomicStore
      n1:W = *n1:W i1 i1 n1:W
        AtomicExchange
      i1:W = *i1:W i1 i1
        AtomicIIncrement AtomicIDecrement
      i1:W = *i1:W i1 i1 i1:W
        AtomicIAdd AtomicISub AtomicSMin AtomicUMin AtomicSMax AtomicUMax AtomicAnd AtomicOr
        AtomicXor
      i1:W = *i1:W i1 i1 i1 i1:W i1:W
        AtomicCompareExchange AtomicCompareExchangeWeak
      f1:W = *f1:W i1 i1 f1:W
        AtomicFAddEXT AtomicFMinEXT AtomicFMaxEXT
      = i1 i1 ? i1
        MemoryBarrier ControlBarrier
      = b1
        AssumeTrueKHR BranchConditional
      = i1
        Switch
      = T
        ReturnValue
      b1 =
        IsHelperInvocationEXT
      fN:W = *fN:W
        InterpolateAtCentroid
      fN:W = *fN:W i1
        InterpolateAtSample
      fN:W = *fN:W f2:narrow
        InterpolateAtOffset
      b1 = i1
        GroupNonUniformElect
      b1 = i1 b1
        GroupNonUniformAll GroupNonUniformAny
      b1 = b1
        SubgroupAllKHR SubgroupAnyKHR GroupNonUniformQuadAllKHR GroupNonUniformQuadAnyKHR
      b1 = i1 KN
        GroupNonUniformAllEqual
      b1 = KN
        SubgroupAllEqualKHR
      i4:32 = i1 b1
        GroupNonUniformBallot
      i4:32 = b1
        SubgroupBallotKHR
      b1 = i1 i4:32 ? i1
        GroupNonUniformInverseBallot GroupNonUniformBallotBitExtract
      i1 = i1 _ i4:32
        GroupNonUniformBallotBitCount
      i1 = i1 i4:32
        GroupNonUniformBallotFindLSB GroupNonUniformBallotFindMSB
      T = i1 T ? i1 i1
        GroupNonUniformBroadcast GroupNonUniformBroadcastFirst GroupNonUniformShuffle
        GroupNonUniformShuffleXor GroupNonUniformShuffleUp GroupNonUniformShuffleDown
        GroupNonUniformRotateKHR GroupNonUniformQuadBroadcast GroupNonUniformQuadSwap
      T = T ? i1
        SubgroupFirstInvocationKHR SubgroupReadInvocationKHR
      iN:W = i1 _ iN:W ? i1
        GroupNonUniformIAdd GroupNonUniformIMul GroupNonUniformSMin GroupNonUniformUMin
        GroupNonUniformSMax GroupNonUniformUMax GroupNonUniformBitwiseAnd GroupNonUniformBitwiseOr
        GroupNonUniformBitwiseXor
      fN:W = i1 _ fN:W ? i1
        GroupNonUniformFAdd GroupNonUniformFMul GroupNonUniformFMin GroupNonUniformFMax
      bN = i1 _ bN ? i1
        GroupNonUniformLogicalAnd GroupNonUniformLogicalOr GroupNonUniformLogicalXor
      """;

  private static final Map<String, String[]> BY_NAME = new HashMap<>();

  static {
    String[] signature = {};
    for (String line : TABLE.split("\n", 0)) {
      if (line.startsWith(" ")) {
        for (String name : line.strip().split(" ", 0)) {
          BY_NAME.put(name, signature);
        }
      } else {
        signature = line.split(" ", 0);
      }
    }
  }

  private Signatures() {}

  /** Checks an instruction if there is a signature under its name, and says whether there is. */
  static boolean check(String name, Match in) {
    String @Nullable [] signature = BY_NAME.get(name);
    if (signature == null) {
      return false;
    }
    boolean hasResult = !signature[0].equals("=");
    boolean optional = false;
    for (int at = hasResult ? 2 : 1, operand = 0; at < signature.length; at++) {
      if (signature[at].equals("?")) {
        optional = true;
        continue;
      }
      if (!signature[at].equals("_") && (!optional || operand < in.count())) {
        in.expect(operand, signature[at]);
      }
      operand++;
    }
    if (hasResult) {
      in.expect(Match.RESULT, signature[0]);
    }
    return true;
  }
}
