/**
 * Runs AmberScript and VkScript, the languages of the Vulkan conformance suite's shader tests.
 * Start at {@link dev.spirvana.conformance.AmberScript}, or for JUnit at {@link
 * dev.spirvana.conformance.AmberTests}.
 */
@NullMarked
package dev.spirvana.conformance;

import org.jspecify.annotations.NullMarked;
