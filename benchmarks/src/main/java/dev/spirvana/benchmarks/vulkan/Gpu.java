package dev.spirvana.benchmarks.vulkan;

import static org.lwjgl.vulkan.VK10.VK_ACCESS_MEMORY_READ_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_MEMORY_WRITE_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_HOST_BIT;
import static org.lwjgl.vulkan.VK10.vkAllocateCommandBuffers;
import static org.lwjgl.vulkan.VK10.vkAllocateMemory;
import static org.lwjgl.vulkan.VK10.vkBeginCommandBuffer;
import static org.lwjgl.vulkan.VK10.vkCmdPipelineBarrier;
import static org.lwjgl.vulkan.VK10.vkCreateCommandPool;
import static org.lwjgl.vulkan.VK10.vkCreateDevice;
import static org.lwjgl.vulkan.VK10.vkCreateFence;
import static org.lwjgl.vulkan.VK10.vkCreateInstance;
import static org.lwjgl.vulkan.VK10.vkEndCommandBuffer;
import static org.lwjgl.vulkan.VK10.vkEnumeratePhysicalDevices;
import static org.lwjgl.vulkan.VK10.vkGetDeviceQueue;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceFormatProperties;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceMemoryProperties;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceProperties;
import static org.lwjgl.vulkan.VK10.vkQueueSubmit;
import static org.lwjgl.vulkan.VK10.vkResetFences;
import static org.lwjgl.vulkan.VK10.vkWaitForFences;
import static org.lwjgl.vulkan.VK11.vkGetPhysicalDeviceFeatures2;
import static org.lwjgl.vulkan.VK13.VK_API_VERSION_1_3;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.UnsupportedFeatureException;
import java.nio.IntBuffer;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkApplicationInfo;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkCommandBufferAllocateInfo;
import org.lwjgl.vulkan.VkCommandBufferBeginInfo;
import org.lwjgl.vulkan.VkCommandPoolCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkDeviceQueueCreateInfo;
import org.lwjgl.vulkan.VkFenceCreateInfo;
import org.lwjgl.vulkan.VkFormatProperties;
import org.lwjgl.vulkan.VkInstance;
import org.lwjgl.vulkan.VkInstanceCreateInfo;
import org.lwjgl.vulkan.VkMemoryAllocateInfo;
import org.lwjgl.vulkan.VkMemoryBarrier;
import org.lwjgl.vulkan.VkMemoryRequirements;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures2;
import org.lwjgl.vulkan.VkPhysicalDeviceMemoryProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan11Features;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan12Features;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan13Features;
import org.lwjgl.vulkan.VkQueue;
import org.lwjgl.vulkan.VkSubmitInfo;

/** The first device of the driver that the environment names, with one queue. */
final class Gpu {
  final VkDevice device;
  final String name;
  private final VkPhysicalDevice physical;
  private final VkQueue queue;
  private final long pool;
  private final long fence;

  /** Opens the device, or refuses by name the first of a script's requirements that it lacks. */
  Gpu(Set<String> requirements) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      physical = firstDevice(stack);
      VkPhysicalDeviceProperties properties = VkPhysicalDeviceProperties.calloc(stack);
      vkGetPhysicalDeviceProperties(physical, properties);
      name = properties.deviceNameString();
      if (properties.apiVersion() < VK_API_VERSION_1_3) {
        throw new UnsupportedFeatureException(name + " lacks Vulkan 1.3");
      }
      device = open(stack, physical, requirements);
      PointerBuffer handle = stack.mallocPointer(1);
      vkGetDeviceQueue(device, 0, 0, handle);
      queue = new VkQueue(handle.get(0), device);
      pool =
          create(out ->
              vkCreateCommandPool(
                  device, VkCommandPoolCreateInfo.calloc(stack).sType$Default(), null, out));
      fence =
          create(out ->
              vkCreateFence(device, VkFenceCreateInfo.calloc(stack).sType$Default(), null, out));
    }
  }

  private static VkPhysicalDevice firstDevice(MemoryStack stack) {
    VkInstanceCreateInfo info =
        VkInstanceCreateInfo.calloc(stack)
            .sType$Default()
            .pApplicationInfo(
                VkApplicationInfo.calloc(stack).sType$Default().apiVersion(VK_API_VERSION_1_3));
    PointerBuffer handle = stack.callocPointer(1);
    check(vkCreateInstance(info, null, handle));
    VkInstance instance = new VkInstance(handle.get(0), info);
    IntBuffer count = stack.ints(1);
    check(vkEnumeratePhysicalDevices(instance, count, handle));
    if (count.get(0) == 0) {
      throw new InvalidInputException("the driver has no device on this machine");
    }
    return new VkPhysicalDevice(handle.get(0), instance);
  }

  /** Turns on every feature but robust access, which costs time. */
  private static VkDevice open(
      MemoryStack stack, VkPhysicalDevice physical, Set<String> requirements) {
    VkPhysicalDeviceVulkan11Features v11 =
        VkPhysicalDeviceVulkan11Features.calloc(stack).sType$Default();
    VkPhysicalDeviceVulkan12Features v12 =
        VkPhysicalDeviceVulkan12Features.calloc(stack).sType$Default();
    VkPhysicalDeviceVulkan13Features v13 =
        VkPhysicalDeviceVulkan13Features.calloc(stack).sType$Default();
    VkPhysicalDeviceFeatures2 all =
        VkPhysicalDeviceFeatures2.calloc(stack).sType$Default().pNext(v11).pNext(v12).pNext(v13);
    vkGetPhysicalDeviceFeatures2(physical, all);
    all.features().robustBufferAccess(false);
    v13.robustImageAccess(false);
    PointerBuffer extensions = stack.mallocPointer(requirements.size());
    for (String requirement : requirements) {
      String feature = requirement.substring(requirement.lastIndexOf('.') + 1);
      if (requirement.startsWith("VK_")) {
        extensions.put(stack.UTF8(requirement));
      } else if (Stream.of(all.features(), v11, v12, v13).noneMatch(set -> has(set, feature))) {
        throw new UnsupportedFeatureException("the driver lacks " + feature);
      }
    }
    VkDeviceCreateInfo info =
        VkDeviceCreateInfo.calloc(stack)
            .sType$Default()
            .pNext(all.address())
            .ppEnabledExtensionNames(extensions.flip())
            .pQueueCreateInfos(
                VkDeviceQueueCreateInfo.calloc(1, stack)
                    .sType$Default()
                    .pQueuePriorities(stack.floats(1)));
    PointerBuffer handle = stack.mallocPointer(1);
    check(vkCreateDevice(physical, info, null, handle));
    return new VkDevice(handle.get(0), physical, info);
  }

  /** Scripts and LWJGL both call a feature by its name in Vulkan. */
  private static boolean has(Object features, String name) {
    try {
      return Boolean.TRUE.equals(features.getClass().getMethod(name).invoke(features));
    } catch (ReflectiveOperationException inAnotherStruct) {
      return false;
    }
  }

  static void check(int result) {
    if (result < 0) {
      throw new InvalidInputException("the driver failed with VkResult " + result);
    }
  }

  /** The handle that a call makes. */
  static long create(ToIntFunction<long[]> call) {
    long[] handle = new long[1];
    check(call.applyAsInt(handle));
    return handle[0];
  }

  /** What optimally tiled images of a format can be used for. */
  int features(int format) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkFormatProperties properties = VkFormatProperties.calloc(stack);
      vkGetPhysicalDeviceFormatProperties(physical, format, properties);
      return properties.optimalTilingFeatures();
    }
  }

  /** Memory that meets the requirements and has the property flags. */
  long allocate(VkMemoryRequirements needs, int flags) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkPhysicalDeviceMemoryProperties memory = VkPhysicalDeviceMemoryProperties.calloc(stack);
      vkGetPhysicalDeviceMemoryProperties(physical, memory);
      int type =
          IntStream.range(0, memory.memoryTypeCount())
              .filter(i -> ((needs.memoryTypeBits() >> i) & 1) != 0)
              .filter(i -> (memory.memoryTypes(i).propertyFlags() & flags) == flags)
              .findFirst()
              .orElseThrow();
      VkMemoryAllocateInfo info =
          VkMemoryAllocateInfo.calloc(stack)
              .sType$Default()
              .allocationSize(needs.size())
              .memoryTypeIndex(type);
      return create(out -> vkAllocateMemory(device, info, null, out));
    }
  }

  /** Records a command buffer, which ends by making its writes visible. */
  VkCommandBuffer record(Consumer<VkCommandBuffer> recorder) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      PointerBuffer handle = stack.mallocPointer(1);
      check(
          vkAllocateCommandBuffers(
              device,
              VkCommandBufferAllocateInfo.calloc(stack)
                  .sType$Default()
                  .commandPool(pool)
                  .commandBufferCount(1),
              handle));
      VkCommandBuffer commands = new VkCommandBuffer(handle.get(0), device);
      check(vkBeginCommandBuffer(commands, VkCommandBufferBeginInfo.calloc(stack).sType$Default()));
      recorder.accept(commands);
      barrier(commands);
      check(vkEndCommandBuffer(commands));
      return commands;
    }
  }

  /** Makes all that follows, the host too, wait for all that came before. */
  static void barrier(VkCommandBuffer commands) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkMemoryBarrier.Buffer barrier =
          VkMemoryBarrier.calloc(1, stack)
              .sType$Default()
              .srcAccessMask(VK_ACCESS_MEMORY_WRITE_BIT)
              .dstAccessMask(VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT);
      vkCmdPipelineBarrier(
          commands,
          VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
          VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT,
          0,
          barrier,
          null,
          null);
    }
  }

  /** Runs a command buffer, and gives the nanoseconds from its submission to the fence. */
  long submit(VkCommandBuffer commands) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkSubmitInfo info =
          VkSubmitInfo.calloc(stack).sType$Default().pCommandBuffers(stack.pointers(commands));
      check(vkResetFences(device, fence));
      long start = System.nanoTime();
      check(vkQueueSubmit(queue, info, fence));
      check(vkWaitForFences(device, fence, true, -1));
      return System.nanoTime() - start;
    }
  }
}
