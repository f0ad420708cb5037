package dev.spirvana.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SubgroupsTest {
  /** A lane, with the values of its subgroup and the mask of its active lanes. */
  private record Lane(int id, List<Integer> all, int active) {
    IntStream values(IntPredicate lanes) {
      return IntStream.range(0, 32)
          .filter(lane -> (active >> lane & 1) != 0)
          .filter(lanes)
          .map(all::get);
    }

    IntStream values() {
      return values(lane -> true);
    }

    int from(int other) {
      return values(lane -> lane == other).findFirst().orElse(0);
    }
  }

  @Test
  void operationsSeeExactlyTheActiveLanes() {
    Map<String, ToIntFunction<Lane>> cases = new LinkedHashMap<>();
    cases.put("gl_SubgroupSize + gl_SubgroupInvocationID", l -> 32 + l.id());
    cases.put("gl_SubgroupGtMask.x", l -> -2 << l.id());
    cases.put("subgroupBallot(true).x", Lane::active);
    cases.put("subgroupElect()", l -> Integer.numberOfTrailingZeros(l.active()) == l.id() ? 1 : 0);
    cases.put("subgroupAny(x > 90)", l -> l.values().anyMatch(x -> x > 90) ? 1 : 0);
    cases.put("subgroupAll(x > -90)", l -> l.values().allMatch(x -> x > -90) ? 1 : 0);
    cases.put(
        "subgroupAllEqual(x > -90)",
        l -> l.values().mapToObj(x -> x > -90).distinct().count() == 1 ? 1 : 0);
    cases.put(
        "subgroupBallotFindMSB(subgroupBallot(true))",
        l -> 31 - Integer.numberOfLeadingZeros(l.active()));
    cases.put(
        "subgroupBallotExclusiveBitCount(subgroupBallot(true))",
        l -> (int) l.values(i -> i < l.id()).count());
    cases.put(
        "subgroupBallotInclusiveBitCount(subgroupBallot(true))",
        l -> (int) l.values(i -> i <= l.id()).count());
    cases.put("subgroupAdd(x)", l -> l.values().sum());
    cases.put("int(subgroupAdd(float(x)))", l -> l.values().sum());
    cases.put("int(subgroupMin(int64_t(x)))", l -> l.values().min().orElseThrow());
    cases.put("int(subgroupMax(float(x)))", l -> l.values().max().orElseThrow());
    cases.put(
        "subgroupInclusiveMul(x | 1)",
        l -> l.values(i -> i <= l.id()).reduce(1, (a, b) -> a * (b | 1)));
    cases.put("subgroupExclusiveAdd(x)", l -> l.values(i -> i < l.id()).sum());
    cases.put(
        "subgroupExclusiveMin(x)", l -> l.values(i -> i < l.id()).min().orElse(Integer.MAX_VALUE));
    cases.put(
        "subgroupClusteredXor(x, 8)",
        l -> l.values(i -> i / 8 == l.id() / 8).reduce(0, (a, b) -> a ^ b));
    cases.put("subgroupBroadcastFirst(x)", l -> l.values().findFirst().orElseThrow());
    cases.put("subgroupShuffle(x, 31 - gl_SubgroupInvocationID)", l -> l.from(31 - l.id()));
    cases.put("subgroupShuffleXor(x, 5)", l -> l.from(l.id() ^ 5));
    cases.put("subgroupShuffleUp(x, 2)", l -> l.from(l.id() - 2));
    cases.put("subgroupShuffleDown(x, 3)", l -> l.from(l.id() + 3));
    cases.put("subgroupQuadBroadcast(x, 2)", l -> l.from(l.id() / 4 * 4 + 2));
    cases.put("subgroupQuadSwapVertical(x)", l -> l.from(l.id() ^ 2));
    cases.put("subgroupQuadSwapDiagonal(x)", l -> l.from(l.id() ^ 3));
    int[][] rows =
        Numbers.rows(512, random -> new int[] {random.nextInt(-99, 99), random.nextInt(3)});
    String body =
        cases.keySet().stream().map(glsl -> "put(" + glsl + ");").collect(Collectors.joining());
    int[][] results =
        RowShader.of("int x = I(0); if (I(1) != 0) {" + body + "}").run(rows, cases.size());
    for (int row = 0; row < rows.length; row++) {
      int first = row & -32;
      Lane lane =
          new Lane(
              row % 32,
              IntStream.range(0, 32).mapToObj(i -> rows[first + i][0]).toList(),
              IntStream.range(0, 32).map(i -> rows[first + i][1] != 0 ? 1 << i : 0).sum());
      int at = 0;
      for (var entry : cases.entrySet()) {
        assertThat(results[row][at++])
            .as("%s in %s", entry.getKey(), lane)
            .isEqualTo(rows[row][1] == 0 ? 0 : entry.getValue().applyAsInt(lane));
      }
    }
  }

  @Test
  void lanesReconvergeAfterALoopButNotInTheBlockThatLeavesIt() {
    String body =
        """
        for (uint i = 0; ; i++) {
          if (i == ROW % 4) { put(subgroupBallot(true).x); break; }
        }
        put(subgroupBallot(true).x);
        """;
    int[][] results = RowShader.of(body).run(new int[32][1], 2);
    for (int lane = 0; lane < 32; lane++) {
      assertThat(results[lane]).containsExactly(0x11111111 << (lane % 4), -1);
    }
  }

  @Test
  void barrierPublishesWorkgroupMemory() {
    String body =
        """
        uint me = gl_LocalInvocationIndex;
        sums[me] = ROW;
        for (uint step = 32; step > 0; step /= 2) { barrier(); if (me < step) sums[me] += sums[me + step]; }
        barrier();
        put(sums[0]);
        """;
    int[][] results = RowShader.of("shared uint sums[64];", body).run(new int[320][1], 1);
    for (int row = 0; row < results.length; row++) {
      assertThat(results[row][0]).isEqualTo(IntStream.range(row & -64, (row & -64) + 64).sum());
    }
  }
}
