package dev.spirvana.conformance.internal.parse;

import dev.spirvana.conformance.internal.script.Binding;
import dev.spirvana.conformance.internal.script.BufferSpec;
import dev.spirvana.conformance.internal.script.DataType;
import dev.spirvana.conformance.internal.script.PipelineSpec;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.resource.Format;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The buffers of a VkScript. None is declared: each is as large as its uses make it. */
final class VkBuffers {
  private static final DataType BYTE = DataType.of(Format.R8_SINT);

  private final PipelineSpec pipeline;
  private final Map<Binding.Slot, BufferSpec> bound = new HashMap<>();
  private final Map<BufferSpec, Size> sizes = new HashMap<>();

  /** What is known of a buffer's size. Elements are of the first type that it is used with. */
  private static final class Size {
    int elements;
    int stride;
    long bytes;
  }

  VkBuffers(PipelineSpec pipeline) {
    this.pipeline = pipeline;
  }

  BufferSpec at(Binding.Slot slot, int line) {
    return bound.computeIfAbsent(
        slot, key -> new BufferSpec(slot.set() + ":" + slot.binding(), line, BYTE));
  }

  Map<Binding.Slot, List<Binding>> bindings() {
    Map<Binding.Slot, List<Binding>> all = new HashMap<>();
    bound.forEach((slot, buffer) -> all.put(slot, List.of(Binding.Bytes.whole(buffer))));
    return all;
  }

  BufferSpec existing(Binding.Slot slot) {
    BufferSpec buffer = bound.get(slot);
    if (buffer == null) {
      throw new InvalidInputException(
          "there is no buffer at %d:%d; make one with ssbo".formatted(slot.set(), slot.binding()));
    }
    return buffer;
  }

  BufferSpec pushConstants(int line) {
    if (pipeline.pushConstants == null) {
      pipeline.pushConstants = new BufferSpec("the push constants", line, BYTE);
    }
    return pipeline.pushConstants;
  }

  void reserveElements(BufferSpec buffer, int elements) {
    Size size = sizeOf(buffer);
    size.elements = Math.max(size.elements, elements);
  }

  /** Notes a use with a type, which needs so many bytes. */
  void use(BufferSpec buffer, DataType type, long bytes) {
    Size size = sizeOf(buffer);
    size.stride = size.stride == 0 ? type.stride() : size.stride;
    size.bytes = Math.max(size.bytes, bytes);
  }

  private Size sizeOf(BufferSpec buffer) {
    return sizes.computeIfAbsent(buffer, key -> new Size());
  }

  void settleSizes() {
    sizes.forEach((buffer, size) ->
        buffer.setCount(
            (int)
                Math.min(
                    Integer.MAX_VALUE,
                    Math.max(size.bytes, (long) size.elements * Math.max(1, size.stride)))));
  }
}
