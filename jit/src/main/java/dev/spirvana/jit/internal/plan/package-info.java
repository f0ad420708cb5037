/**
 * From a tree of nodes to steps: {@link dev.spirvana.jit.internal.plan.Scheduler} gathers nodes
 * into units, {@link dev.spirvana.jit.internal.plan.Allocation} gives them registers, and {@link
 * dev.spirvana.jit.internal.plan.Planner} makes steps of shared loops, which kernels may replace.
 */
@NullMarked
package dev.spirvana.jit.internal.plan;

import org.jspecify.annotations.NullMarked;
