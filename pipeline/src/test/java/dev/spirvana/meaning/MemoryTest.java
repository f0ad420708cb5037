package dev.spirvana.meaning;

import static dev.spirvana.meaning.Numbers.bits;
import static org.assertj.core.api.Assertions.assertThat;

import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Descriptor;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Layouts, pointers and printing. */
class MemoryTest {
  /** Floats that are their own positions. */
  private static Buffer positions() {
    Buffer buffer = new Buffer(512);
    Arrays.setAll(buffer.words(), i -> bits((double) i));
    return buffer;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          std140            | float a[3];           | data.a[one + 1]           | 8
          std430            | float a[3];           | data.a[one + 1]           | 2
          std430            | float x; vec3 a[2];   | data.a[one].z             | 10
          scalar            | float x; vec3 a[2];   | data.a[one].z             | 6
          std140            | mat3x2 m;             | data.m[one + 1][one]      | 9
          std430            | mat3x2 m;             | data.m[one + 1][one]      | 5
          std430, row_major | mat3x2 m;             | data.m[one + 1][one]      | 6
          scalar, row_major | mat3x2 m;             | data.m[one + 1][one]      | 5
          std430, row_major | mat2x3 m[2];          | (data.m[one] * vec2(1, 0)).z | 10
          std140, row_major | mat2x4 m[2];          | (data.m[one][one] + 0.0).w | 29
          std430, row_major | float x; Pair p[2];   | second(data.p[one])       | 13
          std430            | vec2 x; vec3 rest[];  | float(data.rest.length()) | 31
          std430            | vec2 x; vec3 rest[];  | data.rest[31 * one].x     | 0
          std430            | float a[3]; float x;  | data.a[3 * one]           | 0
          """)
  void membersLieWhereTheLayoutSays(String layout, String members, String value, double position) {
    String declarations =
        """
        struct Pair { float first; mat2 m; };
        float second(Pair p) { return p.m[1][1]; }
        layout(binding = 2, %s) buffer Data { %s } data;
        """
            .formatted(layout, members);
    RowShader kernel = RowShader.of(declarations, "int one = I(0); put(" + value + ");");
    assertThat(kernel.bind("data", positions().whole()).runOnce(1, 1))
        .containsExactly(bits(position));
  }

  @Test
  void rowMajorMatrixIsStoredAroundItsPadding() {
    Buffer data = positions();
    RowShader.of(
            "layout(binding = 2, std430, row_major) buffer Data { mat3x2 m; } data;",
            "data.m = mat3x2(-1, -2, -3, -4, -5, -6); data.m[I(0)] = vec2(-8, -9); put(0);")
        .bind("data", data.whole())
        .runOnce(1, 1);
    assertThat(data.words()).startsWith(bits(-1, -8, -5, 3, -2, -9, -6, 7));
  }

  @Test
  void narrowStoresLeaveTheirNeighbours() {
    Buffer data = new Buffer(16);
    Arrays.fill(data.words(), 0x11111111);
    int[] read =
        RowShader.of(
                "layout(binding = 2, scalar) buffer Data { u8vec3 a; int16_t b[3]; float16_t h; } data;",
                "data.a[I(0)] = uint8_t(0xab); data.b[I(0)] = int16_t(-2); data.h = 1.0hf; put(int(data.b[1]));")
            .bind("data", data.whole())
            .runOnce(1, 1);
    assertThat(read).containsExactly(-2);
    assertThat(data.words()).containsExactly(0x1111ab11, 0xfffe1111, 0x3c001111, 0x11111111);
  }

  @Test
  void accessesStayInsideTheBoundRange() {
    Buffer data = positions();
    int[] read =
        RowShader.of(
                "layout(binding = 2) buffer Data { float a[]; } data;",
                "put(vec3(data.a[0], data.a[I(0)], data.a[I(1)])); data.a[I(0)] = -1; data.a[I(1)] = -1; data.a[I(2)] = -1;")
            .bind("data", new Descriptor.BufferRange(data, 16, 16))
            .runOnce(3, 4, -1, 1 << 30);
    assertThat(read).containsExactly(bits(4, 0, 0));
    assertThat(data.words()).isEqualTo(positions().words());
  }

  @Test
  void privateArraysStartAsZeroAndIgnoreIndicesOutOfBounds() {
    String body =
        "int small[4], large[100], after = 5; small[I(0)] = 7; large[I(0)] = 8; put(small[I(0)]); put(large[I(0)]); put(small[0] + large[0] + after);";
    assertThat(RowShader.of(body).run(new int[][] {{3}, {4}, {100}, {-1}}, 3))
        .isDeepEqualTo(new int[][] {{7, 8, 5}, {0, 8, 5}, {0, 0, 5}, {0, 0, 5}});
  }

  @Test
  void eachLaneChoosesItsDescriptor() {
    Buffer data = positions();
    RowShader kernel =
        RowShader.of(
                "layout(binding = 2) buffer Data { float x; } data[];",
                "put(data[nonuniformEXT(I(0))].x);")
            .bind(
                "data",
                new Descriptor.BufferRange(data, 8, 4),
                new Descriptor.BufferRange(data, 20, 4));
    assertThat(kernel.run(new int[][] {{1}, {0}, {2}}, 1))
        .isDeepEqualTo(new int[][] {{bits(5.0)}, {bits(2.0)}, {0}});
  }

  @Test
  void addressesCanBeStoredFollowedAndAddedTo() {
    String node =
        "layout(buffer_reference) buffer Node; layout(buffer_reference, buffer_reference_align = 16) buffer Node { Node next; int value; };";
    RowShader kernel =
        RowShader.of(
            node,
            "for (Node n = Node(L(0)); uint64_t(n) != 0; n = n.next) put(n.value); put((Node(L(0)) + 1).value); put(Node(L(2)).value);");
    Buffer first = new Buffer(32);
    Buffer second = new Buffer(32);
    long head = kernel.addressOf(first);
    first.set(0, 8, kernel.addressOf(second) + 16);
    first.set(8, 4, 11);
    first.set(24, 4, 33);
    second.set(24, 4, 22);
    assertThat(kernel.runOnce(4, (int) head, (int) (head >> 32), 0, 64))
        .containsExactly(11, 22, 33, 0);
  }

  @Test
  void variablePointerReadsWhereItPoints() {
    String code =
        "%less = OpULessThan %bool %a %b\n%p = OpSelect %toWord %less %toA %toB\n%result = OpLoad %uint %p";
    assertThat(RowShader.assemble("", code).run(new int[][] {{1, 2, 0}, {9, 4, 0}}, 1))
        .isDeepEqualTo(new int[][] {{1}, {4}});
  }

  @Test
  void atomicsTakeEveryLaneInTurn() {
    String body =
        """
        uint order = atomicAdd(count, 1); atomicMin(least, I(0)); atomicAdd(wide, 0xffffffffl); atomicAdd(real, 0.5);
        bool won = atomicCompSwap(winner, 0, ROW + 1) == 0;
        barrier();
        put(subgroupAdd(order)); put(least); put(uint64_t(wide)); put(real); put(won == (winner == ROW + 1));
        """;
    int[][] rows = Numbers.rows(32, random -> new int[] {-random.nextInt(1000)});
    int least = Arrays.stream(rows).mapToInt(row -> row[0]).min().orElseThrow();
    int[][] results =
        RowShader.of(
                "shared uint count, winner; shared int least; shared int64_t wide; shared float real;",
                body)
            .run(rows, 6);
    assertThat(Arrays.asList(results))
        .allSatisfy(row -> assertThat(row).containsExactly(496, least, -32, 31, bits(16.0), 1));
  }

  @Test
  void printfFormatsAsCDoes() {
    RowShader kernel =
        RowShader.of(
            """
            debugPrintfEXT("%d %u %#x %05d|%-4d|100%%", I(0), U(0), U(1), I(0), I(1));
            debugPrintfEXT("%.2f %e %g [%.1v2f] %lu $1", F(2), F(2), F(2), vec2(F(2), -1), L(0));
            put(0);
            """);
    kernel.runOnce(1, -3, 255, bits(1.5));
    assertThat(kernel.messages())
        .containsExactly(
            "-3 4294967293 0xff -0003|255 |100%",
            "1.50 1.500000e+00 1.5 [1.5, -1.0] 1099511627773 $1");
  }
}
