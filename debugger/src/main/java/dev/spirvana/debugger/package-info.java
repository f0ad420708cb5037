/**
 * Steps through one invocation of any job, forwards and backwards, and explains pixels. Start from
 * a {@link dev.spirvana.debugger.Target}, and give it to {@link dev.spirvana.debugger.Debugger},
 * {@link dev.spirvana.debugger.Explanation} or {@link dev.spirvana.debugger.Heatmap}.
 */
@NullMarked
package dev.spirvana.debugger;

import org.jspecify.annotations.NullMarked;
