package dev.spirvana.benchmarks.vulkan;

import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_SAMPLER;
import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_GENERAL;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_ALL;
import static org.lwjgl.vulkan.VK10.VK_WHOLE_SIZE;
import static org.lwjgl.vulkan.VK10.vkAllocateDescriptorSets;
import static org.lwjgl.vulkan.VK10.vkCreateDescriptorPool;
import static org.lwjgl.vulkan.VK10.vkCreateDescriptorSetLayout;
import static org.lwjgl.vulkan.VK10.vkCreatePipelineLayout;
import static org.lwjgl.vulkan.VK10.vkUpdateDescriptorSets;

import dev.spirvana.conformance.internal.script.Binding;
import dev.spirvana.conformance.internal.script.BufferSpec;
import dev.spirvana.conformance.internal.script.PipelineSpec;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.resource.Sampler;
import dev.spirvana.spirv.Decoration;
import dev.spirvana.spirv.StorageClass;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkDescriptorBufferInfo;
import org.lwjgl.vulkan.VkDescriptorImageInfo;
import org.lwjgl.vulkan.VkDescriptorPoolCreateInfo;
import org.lwjgl.vulkan.VkDescriptorPoolSize;
import org.lwjgl.vulkan.VkDescriptorSetAllocateInfo;
import org.lwjgl.vulkan.VkDescriptorSetLayoutBinding;
import org.lwjgl.vulkan.VkDescriptorSetLayoutCreateInfo;
import org.lwjgl.vulkan.VkPipelineLayoutCreateInfo;
import org.lwjgl.vulkan.VkPushConstantRange;
import org.lwjgl.vulkan.VkWriteDescriptorSet;

/** A pipeline's layout and its descriptor sets, which hold what its shaders use. */
record Descriptors(long layout, List<Long> sets) {
  /** What is bound to one variable. */
  private record Slot(int type, List<Binding> elements, boolean compares) {}

  static Descriptors of(
      Gpu gpu, Resources resources, PipelineSpec spec, Collection<EntryPoint> entries) {
    List<Map<Integer, Slot>> slots = slots(spec, entries);
    try (MemoryStack stack = MemoryStack.stackPush()) {
      long[] layouts = slots.stream().mapToLong(set -> setLayout(gpu, stack, set)).toArray();
      VkPipelineLayoutCreateInfo info =
          VkPipelineLayoutCreateInfo.calloc(stack)
              .sType$Default()
              .pSetLayouts(stack.longs(layouts));
      if (spec.pushConstants != null) {
        info.pPushConstantRanges(
            VkPushConstantRange.calloc(1, stack)
                .stageFlags(VK_SHADER_STAGE_ALL)
                .size((int) spec.pushConstants.bytes()));
      }
      List<Long> sets = new ArrayList<>();
      for (int i = 0; i < layouts.length; i++) {
        long set = allocate(gpu, stack, layouts[i], slots.get(i).values());
        slots.get(i).forEach((binding, slot) -> write(gpu, resources, set, binding, slot));
        sets.add(set);
      }
      return new Descriptors(
          Gpu.create(out -> vkCreatePipelineLayout(gpu.device, info, null, out)), sets);
    }
  }

  /** By set, and then by binding. */
  private static List<Map<Integer, Slot>> slots(PipelineSpec spec, Collection<EntryPoint> entries) {
    List<Map<Integer, Slot>> sets = new ArrayList<>();
    for (EntryPoint entry : entries) {
      for (Variable variable : entry.variables()) {
        if (!variable.decorations().has(Decoration.Binding) || !entry.uses(variable)) {
          continue;
        }
        int set = variable.decorations().get(Decoration.DescriptorSet, 0);
        int binding = variable.decorations().get(Decoration.Binding, 0);
        List<Binding> elements = spec.bindings.get(new Binding.Slot(set, binding));
        if (elements == null) {
          throw new InvalidInputException(
              "pipeline '" + spec.name + "' binds nothing to " + variable.describe());
        }
        while (sets.size() <= set) {
          sets.add(new TreeMap<>());
        }
        boolean compares = entry.operations().stream().anyMatch(op -> op.name().contains("Dref"));
        sets.get(set).put(binding, new Slot(type(variable), elements, compares));
      }
    }
    return sets;
  }

  private static int type(Variable variable) {
    Type type = variable.element();
    if (type instanceof Type.SampledImage) {
      return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    } else if (type instanceof Type.Image image) {
      return image.storage() ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    } else if (type instanceof Type.Sampler) {
      return VK_DESCRIPTOR_TYPE_SAMPLER;
    }
    boolean storage =
        variable.storage() == StorageClass.StorageBuffer
            || (type instanceof Type.Struct block
                && block.decorations().has(Decoration.BufferBlock));
    return storage ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
  }

  private static long setLayout(Gpu gpu, MemoryStack stack, Map<Integer, Slot> slots) {
    VkDescriptorSetLayoutBinding.Buffer bindings =
        VkDescriptorSetLayoutBinding.calloc(slots.size(), stack);
    slots.forEach((binding, slot) ->
        bindings
            .get()
            .binding(binding)
            .descriptorType(slot.type())
            .descriptorCount(slot.elements().size())
            .stageFlags(VK_SHADER_STAGE_ALL));
    VkDescriptorSetLayoutCreateInfo info =
        VkDescriptorSetLayoutCreateInfo.calloc(stack).sType$Default().pBindings(bindings.flip());
    return Gpu.create(out -> vkCreateDescriptorSetLayout(gpu.device, info, null, out));
  }

  private static long allocate(Gpu gpu, MemoryStack stack, long layout, Collection<Slot> slots) {
    VkDescriptorPoolSize.Buffer sizes = VkDescriptorPoolSize.calloc(slots.size(), stack);
    slots.forEach(slot -> sizes.get().set(slot.type(), slot.elements().size()));
    VkDescriptorPoolCreateInfo pool =
        VkDescriptorPoolCreateInfo.calloc(stack)
            .sType$Default()
            .maxSets(1)
            .pPoolSizes(sizes.flip());
    VkDescriptorSetAllocateInfo info =
        VkDescriptorSetAllocateInfo.calloc(stack)
            .sType$Default()
            .descriptorPool(Gpu.create(out -> vkCreateDescriptorPool(gpu.device, pool, null, out)))
            .pSetLayouts(stack.longs(layout));
    return Gpu.create(out -> vkAllocateDescriptorSets(gpu.device, info, out));
  }

  private static void write(Gpu gpu, Resources resources, long set, int binding, Slot slot) {
    for (int i = 0; i < slot.elements().size(); i++) {
      try (MemoryStack stack = MemoryStack.stackPush()) {
        VkWriteDescriptorSet.Buffer write =
            VkWriteDescriptorSet.calloc(1, stack)
                .sType$Default()
                .dstSet(set)
                .dstBinding(binding)
                .dstArrayElement(i)
                .descriptorType(slot.type())
                .descriptorCount(1);
        VkDescriptorImageInfo.Buffer image =
            VkDescriptorImageInfo.calloc(1, stack).imageLayout(VK_IMAGE_LAYOUT_GENERAL);
        Binding element = slot.elements().get(i);
        switch (element) {
          case Binding.Bytes bytes -> {
            Integer range = bytes.range();
            write.pBufferInfo(
                VkDescriptorBufferInfo.calloc(1, stack)
                    .buffer(resources.buffer(bytes.buffer()))
                    .offset((long) bytes.offset() + bytes.dynamicOffset())
                    .range(range == null ? VK_WHOLE_SIZE : range));
          }
          case Binding.Picture picture -> {
            BufferSpec texels = picture.buffer();
            int levels =
                slot.type() == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
                    ? 1
                    : texels.levels() - picture.baseLevel();
            Sampler sampler = picture.sampler();
            if (sampler != null) {
              image.sampler(
                  resources.sampler(sampler, slot.compares() && texels.format().hasDepth()));
            }
            write.pImageInfo(image.imageView(resources.view(texels, picture.baseLevel(), levels)));
          }
          case Binding.Sampling sampling ->
              write.pImageInfo(
                  image.sampler(resources.sampler(sampling.sampler(), slot.compares())));
          default -> throw DriverPlayer.unsupported("a texel buffer");
        }
        vkUpdateDescriptorSets(gpu.device, write, null);
      }
    }
  }
}
