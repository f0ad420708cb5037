/**
 * Runs workloads on a native Vulkan driver. One process uses one driver, and frees it by ending.
 */
@NullMarked
package dev.spirvana.benchmarks.vulkan;

import org.jspecify.annotations.NullMarked;
