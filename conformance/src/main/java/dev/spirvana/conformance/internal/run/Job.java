package dev.spirvana.conformance.internal.run;

import java.util.function.Supplier;

/**
 * A {@code RUN} command with everything built, so that running it again does only the shaders'
 * work.
 *
 * @param buildNanos from SPIR-V to a pipeline, without making resources
 * @param tier what runs the last of its stages at present
 */
record Job(Uses uses, Runnable work, long buildNanos, Supplier<String> tier) {}
