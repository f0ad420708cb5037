package dev.spirvana.batch;

/** Does one thing to a frame. Steps hold no state, so threads may share them. */
@FunctionalInterface
public interface Step {
  void run(Frame frame);

  default Step then(Step next) {
    return frame -> {
      run(frame);
      next.run(frame);
    };
  }
}
