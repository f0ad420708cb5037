package dev.spirvana.benchmarks.vulkan;

import dev.spirvana.benchmarks.workload.Player;
import dev.spirvana.benchmarks.workload.Workload;
import dev.spirvana.error.UnsupportedFeatureException;
import org.lwjgl.vulkan.VkCommandBuffer;

/**
 * Runs a workload on the driver that {@code VK_DRIVER_FILES} names. Everything is built once: a
 * frame is one submission, timed up to its fence.
 */
public final class DriverPlayer implements Player {
  private final Workload workload;
  private final Gpu gpu;
  private final Resources resources;
  private final VkCommandBuffer prelude;
  private final VkCommandBuffer timed;
  private long unreportedNanos;

  /** Opens the device and runs the set-up. */
  public DriverPlayer(Workload workload) {
    this.workload = workload;
    this.gpu = new Gpu(workload.script().requirements());
    this.resources = new Resources(gpu);
    Pipelines pipelines = new Pipelines(gpu, resources);
    Recorder recorder = new Recorder(resources, pipelines);
    gpu.submit(gpu.record(out -> recorder.record(out, workload.setUp())));
    this.prelude = gpu.record(out -> recorder.record(out, workload.prelude()));
    long before = pipelines.nanos();
    this.timed = gpu.record(out -> recorder.record(out, workload.timed()));
    this.unreportedNanos = pipelines.nanos() - before;
  }

  static UnsupportedFeatureException unsupported(String what) {
    return new UnsupportedFeatureException("the runner for drivers does not support " + what);
  }

  @Override
  public double frame() {
    if (!workload.prelude().isEmpty()) {
      gpu.submit(prelude);
    }
    long nanos = unreportedNanos + gpu.submit(timed);
    unreportedNanos = 0;
    return nanos / 1e6;
  }

  @Override
  public byte[] output() {
    return resources.read(workload.output());
  }

  @Override
  public String description() {
    return gpu.name;
  }
}
