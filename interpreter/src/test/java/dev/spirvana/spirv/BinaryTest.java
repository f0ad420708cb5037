package dev.spirvana.spirv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.spirvana.error.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BinaryTest {
  private static final int VERSION = Binary.version(1, 0);

  @Test
  void forEachIdSkipsLiteralsStringsAndEnumerants() {
    assertThat(ids(Op.EntryPoint)).containsExactly(2, 3);
    assertThat(ids(Op.Switch)).containsExactly(13, 16, 17, 16);
    assertThat(ids(Op.ExtInst)).containsExactly(1, 11, 11);
    assertThat(ids(Op.SpecConstantOp)).containsExactly(12, 12);
    assertThat(ids(Op.Store)).containsExactly(3, 15);
  }

  @Test
  void operandsAreNumberedAfterTypeAndResult() {
    Instruction entry = first(Op.EntryPoint);
    assertThat(entry.string(2)).isEqualTo("main");
    assertThat(entry.operands(2 + entry.stringWords(2))).containsExactly(3);
    Instruction constant = first(Op.Constant);
    assertThat(List.of(constant.type(), constant.result(), constant.count()))
        .containsExactly(7, 11, 1);
    assertThatThrownBy(() -> constant.operand(1))
        .hasMessage("OpConstant at line 25: operand 2 is missing");
  }

  @Test
  void malformedInstructionsAreNamedWithTheirPlace() {
    assertRefused("instruction at word 5: unknown opcode 9", 0x10009);
    assertRefused("OpNop at word 5: a word count of 0 is too small", 0);
    assertRefused("OpCapability at word 5: too many operands", 0x30011, 1, 1);
    assertRefused("OpCapability at word 5: too few operands: expected its Capability", 0x10011);
    assertRefused("OpCapability at word 5: unknown Capability 999", 0x20011, 999);
    assertRefused("OpExtension at word 5: a string is not terminated", 0x2000A, 0x41414141);
    assertRefused("OpTypeVoid at word 5: id 0 is not between 1 and 9", 0x20013, 0);
    assertRefused("OpTypeVoid at word 5: id 10 is not between 1 and 9", 0x20013, 10);
    assertRefused("already defined by OpTypeVoid at word 5", 0x20013, 1, 0x20014, 1);
    assertRefused("OpTypeRuntimeArray at word 5: '%2' is never defined", 0x3001D, 1, 2);
  }

  @Test
  void headersPastTheLimitsAreRefused() {
    assertThatThrownBy(() -> Binary.of(new int[] {Binary.MAGIC, VERSION, 0, 1 << 31, 0}))
        .hasMessage("the id bound 2147483648 is not between 1 and the limit of 4194303");
    assertThatThrownBy(() -> Binary.of(new int[] {Binary.MAGIC, Binary.version(1, 7), 0, 9, 0}))
        .hasMessageStartingWith("SPIR-V 1.7 is not supported");
    assertThatThrownBy(() -> Binary.of(new int[Binary.MAX_WORDS + 1]))
        .hasMessageContaining("larger than the limit");
  }

  @Test
  void theEnumsAgreeWithTheGrammar() {
    for (Op op : Op.values()) {
      assertThat(Op.of(op.code())).isSameAs(op);
      assertThat(Grammar.OPS.get(op.name()).code()).isEqualTo(op.code());
      assertThat(op.hasResult() || !op.hasType()).as(op.name()).isTrue();
    }
    assertThat(Dim.of(1)).isSameAs(Dim.Dim2D);
    assertThatThrownBy(() -> BuiltIn.of(2)).hasMessage("unknown BuiltIn 2");
  }

  private static void assertRefused(String message, int... body) {
    IntStream header = IntStream.of(Binary.MAGIC, VERSION, 0, 10, 0);
    int[] words = IntStream.concat(header, IntStream.of(body)).toArray();
    assertThatThrownBy(() -> Binary.of(words))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(message);
  }

  private static Instruction first(Op op) {
    return Samples.MODULE.instructions().stream()
        .filter(i -> i.op() == op)
        .findFirst()
        .orElseThrow();
  }

  private static List<Integer> ids(Op op) {
    List<Integer> ids = new ArrayList<>();
    first(op).forEachId(ids::add);
    return ids;
  }
}
