package dev.spirvana.batch;

import dev.spirvana.ir.Wide;
import java.lang.invoke.MethodHandles;

/** Never loaded under its own name: see {@link Templates}. */
final class WideLoopTemplate extends WideLoop {
  private static final Wide OP = Templates.operation(MethodHandles.lookup(), Wide.class);

  @Override
  void run(Frame frame, int result, int[] in) {
    int[] low = frame.lanes(result);
    int[] high = frame.lanes(result + 1);
    int second = Math.min(2, in.length - 2);
    int[] aLow = frame.lanes(in[0]);
    int[] aHigh = frame.lanes(in[1]);
    int[] bLow = frame.lanes(in[second]);
    int[] bHigh = frame.lanes(in[second + 1]);
    int[] cLow = frame.lanes(in[in.length - 2]);
    int[] cHigh = frame.lanes(in[in.length - 1]);
    for (int i = frame.from(), to = frame.to(); i < to; i++) {
      long value =
          OP.apply(
              Wide.join(aLow[i], aHigh[i]),
              Wide.join(bLow[i], bHigh[i]),
              Wide.join(cLow[i], cHigh[i]));
      low[i] = (int) value;
      high[i] = (int) (value >> 32);
    }
  }

  @Override
  void runPaired(Frame frame, int result, int[] in) {
    int[] out = frame.lanes(result);
    int[] a = frame.lanes(in[0]);
    int[] b = frame.lanes(in[Math.min(1, in.length - 1)]);
    int[] c = frame.lanes(in[in.length - 1]);
    for (int i = frame.from(), to = frame.to(); i < to; i += 2) {
      long value =
          OP.apply(Wide.join(a[i], a[i + 1]), Wide.join(b[i], b[i + 1]), Wide.join(c[i], c[i + 1]));
      out[i] = (int) value;
      out[i + 1] = (int) (value >> 32);
    }
  }
}
