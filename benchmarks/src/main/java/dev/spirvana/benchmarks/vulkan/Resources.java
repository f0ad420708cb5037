package dev.spirvana.benchmarks.vulkan;

import static org.lwjgl.vulkan.VK10.VK_ACCESS_TRANSFER_WRITE_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_INDEX_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_TRANSFER_DST_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_COLOR_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_DEPTH_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_GENERAL;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_TILING_OPTIMAL;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_TYPE_2D;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_SAMPLED_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_STORAGE_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_TRANSFER_DST_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_VIEW_TYPE_2D;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_TRANSFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_WHOLE_SIZE;
import static org.lwjgl.vulkan.VK10.vkBindBufferMemory;
import static org.lwjgl.vulkan.VK10.vkBindImageMemory;
import static org.lwjgl.vulkan.VK10.vkCmdCopyBufferToImage;
import static org.lwjgl.vulkan.VK10.vkCmdCopyImageToBuffer;
import static org.lwjgl.vulkan.VK10.vkCmdPipelineBarrier;
import static org.lwjgl.vulkan.VK10.vkCreateBuffer;
import static org.lwjgl.vulkan.VK10.vkCreateImage;
import static org.lwjgl.vulkan.VK10.vkCreateImageView;
import static org.lwjgl.vulkan.VK10.vkCreateSampler;
import static org.lwjgl.vulkan.VK10.vkGetBufferMemoryRequirements;
import static org.lwjgl.vulkan.VK10.vkGetImageMemoryRequirements;
import static org.lwjgl.vulkan.VK10.vkMapMemory;

import dev.spirvana.conformance.internal.script.BufferSpec;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Sampler;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkBufferCreateInfo;
import org.lwjgl.vulkan.VkBufferImageCopy;
import org.lwjgl.vulkan.VkImageCreateInfo;
import org.lwjgl.vulkan.VkImageMemoryBarrier;
import org.lwjgl.vulkan.VkImageViewCreateInfo;
import org.lwjgl.vulkan.VkMemoryRequirements;
import org.lwjgl.vulkan.VkSamplerCreateInfo;

/** A script's buffers, images and samplers on the device, each made when it is first used. */
final class Resources {
  private static final int BUFFER_USAGE =
      VK_BUFFER_USAGE_TRANSFER_SRC_BIT
          | VK_BUFFER_USAGE_TRANSFER_DST_BIT
          | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT
          | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT
          | VK_BUFFER_USAGE_INDEX_BUFFER_BIT
          | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;

  /** The use of an image that each feature of its format allows. */
  private static final Map<Integer, Integer> IMAGE_USAGES =
      Map.of(
          VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT, VK_IMAGE_USAGE_SAMPLED_BIT,
          VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT, VK_IMAGE_USAGE_STORAGE_BIT,
          VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
          VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT,
              VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);

  private final Gpu gpu;
  private final Map<BufferSpec, Mapped> buffers = new HashMap<>();
  private final Map<BufferSpec, Long> images = new HashMap<>();

  private record Mapped(long handle, ByteBuffer bytes) {}

  Resources(Gpu gpu) {
    this.gpu = gpu;
  }

  static int format(Format format) {
    try {
      return VK10.class.getField("VK_FORMAT_" + format.name()).getInt(null);
    } catch (ReflectiveOperationException e) {
      throw DriverPlayer.unsupported("the format " + format);
    }
  }

  /** The first contents of a buffer. */
  static byte[] contents(BufferSpec spec) {
    Buffer buffer = new Buffer(spec.bytes());
    Consumer<Buffer> filler = spec.contents();
    if (filler != null) {
      filler.accept(buffer);
    }
    return buffer.toBytes();
  }

  long buffer(BufferSpec spec) {
    requireOneUse(spec, images);
    return buffers.computeIfAbsent(spec, this::newBuffer).handle();
  }

  private static void requireOneUse(BufferSpec spec, Map<BufferSpec, ?> others) {
    if (others.containsKey(spec)) {
      throw DriverPlayer.unsupported(
          "using '" + spec.name() + "' both as a buffer and as an image");
    }
  }

  private Mapped newBuffer(BufferSpec spec) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      byte[] contents = contents(spec);
      VkBufferCreateInfo info =
          VkBufferCreateInfo.calloc(stack)
              .sType$Default()
              .size(contents.length)
              .usage(BUFFER_USAGE);
      long buffer = Gpu.create(out -> vkCreateBuffer(gpu.device, info, null, out));
      VkMemoryRequirements needs = VkMemoryRequirements.calloc(stack);
      vkGetBufferMemoryRequirements(gpu.device, buffer, needs);
      long memory =
          gpu.allocate(
              needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
      Gpu.check(vkBindBufferMemory(gpu.device, buffer, memory, 0));
      PointerBuffer address = stack.mallocPointer(1);
      Gpu.check(vkMapMemory(gpu.device, memory, 0, VK_WHOLE_SIZE, 0, address));
      return new Mapped(buffer, address.getByteBuffer(0, contents.length).put(0, contents));
    }
  }

  /** A view of so many levels of an image, which is always in the general layout. */
  long view(BufferSpec spec, int baseLevel, int levels) {
    requireOneUse(spec, buffers);
    long image = images.computeIfAbsent(spec, this::newImage);
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkImageViewCreateInfo info =
          VkImageViewCreateInfo.calloc(stack)
              .sType$Default()
              .image(image)
              .viewType(VK_IMAGE_VIEW_TYPE_2D)
              .format(format(spec.format()))
              .subresourceRange(range -> range.set(aspect(spec), baseLevel, levels, 0, 1));
      return Gpu.create(out -> vkCreateImageView(gpu.device, info, null, out));
    }
  }

  private static int aspect(BufferSpec spec) {
    return spec.format().hasDepth() ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
  }

  private long newImage(BufferSpec spec) {
    if (spec.extent().depth() > 1 || spec.format().hasStencil()) {
      throw DriverPlayer.unsupported("a 3D or stencil image ('" + spec.name() + "')");
    }
    try (MemoryStack stack = MemoryStack.stackPush()) {
      int format = format(spec.format());
      int features =
          gpu.features(format) & ~(spec.samples() > 1 ? VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT : 0);
      int usage =
          IMAGE_USAGES.entrySet().stream()
              .filter(use -> (features & use.getKey()) != 0)
              .mapToInt(Map.Entry::getValue)
              .sum();
      VkImageCreateInfo info =
          VkImageCreateInfo.calloc(stack)
              .sType$Default()
              .imageType(VK_IMAGE_TYPE_2D)
              .format(format)
              .extent(extent -> extent.set(spec.extent().width(), spec.extent().height(), 1))
              .mipLevels(spec.levels())
              .arrayLayers(1)
              .samples(spec.samples())
              .tiling(VK_IMAGE_TILING_OPTIMAL)
              .usage(usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
      long image = Gpu.create(out -> vkCreateImage(gpu.device, info, null, out));
      VkMemoryRequirements needs = VkMemoryRequirements.calloc(stack);
      vkGetImageMemoryRequirements(gpu.device, image, needs);
      Gpu.check(vkBindImageMemory(gpu.device, image, gpu.allocate(needs, 0), 0));
      VkImageMemoryBarrier.Buffer layout =
          VkImageMemoryBarrier.calloc(1, stack)
              .sType$Default()
              .image(image)
              .newLayout(VK_IMAGE_LAYOUT_GENERAL)
              .dstAccessMask(VK_ACCESS_TRANSFER_WRITE_BIT)
              .subresourceRange(range -> range.set(aspect(spec), 0, spec.levels(), 0, 1));
      gpu.submit(
          gpu.record(commands -> {
            vkCmdPipelineBarrier(
                commands,
                VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                VK_PIPELINE_STAGE_TRANSFER_BIT,
                0,
                null,
                null,
                layout);
            if (spec.samples() == 1) {
              vkCmdCopyBufferToImage(
                  commands,
                  newBuffer(spec).handle(),
                  image,
                  VK_IMAGE_LAYOUT_GENERAL,
                  firstLevel(stack, spec));
            }
          }));
      return image;
    }
  }

  private static VkBufferImageCopy.Buffer firstLevel(MemoryStack stack, BufferSpec spec) {
    return VkBufferImageCopy.calloc(1, stack)
        .imageSubresource(layers -> layers.set(aspect(spec), 0, 0, 1))
        .imageExtent(extent -> extent.set(spec.extent().width(), spec.extent().height(), 1));
  }

  /** The enums of a sampler are in Vulkan's order. */
  long sampler(Sampler sampler, boolean compares) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkSamplerCreateInfo info =
          VkSamplerCreateInfo.calloc(stack)
              .sType$Default()
              .magFilter(number(sampler.magFilter()))
              .minFilter(number(sampler.minFilter()))
              .mipmapMode(number(sampler.mipmapMode()))
              .addressModeU(number(sampler.addressU()))
              .addressModeV(number(sampler.addressV()))
              .addressModeW(number(sampler.addressW()))
              .minLod(sampler.minLod())
              .maxLod(sampler.maxLod())
              .compareEnable(compares)
              .compareOp(number(sampler.compare()))
              .borderColor(
                  2 * number(sampler.border())) // Vulkan's float and integer colours alternate.
              .unnormalizedCoordinates(!sampler.normalized());
      return Gpu.create(out -> vkCreateSampler(gpu.device, info, null, out));
    }
  }

  /** Vulkan's number for a constant of one of Spirvana's enums that list them in Vulkan's order. */
  @SuppressWarnings("EnumOrdinal")
  static int number(Enum<?> constant) {
    return constant.ordinal();
  }

  /** The present bytes of a buffer, or of the first level of an image. */
  byte[] read(BufferSpec spec) {
    Long image = images.get(spec);
    Mapped mapped =
        image == null ? buffers.computeIfAbsent(spec, this::newBuffer) : newBuffer(spec);
    if (image != null) {
      if (spec.samples() > 1) {
        throw DriverPlayer.unsupported("a multisampled result");
      }
      try (MemoryStack stack = MemoryStack.stackPush()) {
        gpu.submit(
            gpu.record(commands ->
                vkCmdCopyImageToBuffer(
                    commands,
                    image,
                    VK_IMAGE_LAYOUT_GENERAL,
                    mapped.handle(),
                    firstLevel(stack, spec))));
      }
    }
    byte[] bytes = new byte[mapped.bytes().capacity()];
    mapped.bytes().get(0, bytes);
    return bytes;
  }
}
