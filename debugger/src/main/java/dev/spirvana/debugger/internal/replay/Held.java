package dev.spirvana.debugger.internal.replay;

import dev.spirvana.batch.Batch;
import dev.spirvana.program.Program;

/**
 * A batch that a job was about to run, and the lane of the chosen invocation.
 *
 * @param lanes how many lanes the job would have run
 */
public record Held(Program program, Batch batch, int lanes, int lane) {}
