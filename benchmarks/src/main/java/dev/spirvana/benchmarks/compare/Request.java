package dev.spirvana.benchmarks.compare;

import java.io.Serializable;

/**
 * What one process is to measure.
 *
 * @param seconds how long frames are run for; 0 asks for the first alone
 * @param warmUp the seconds of other shaders before that
 * @param size the pixels along a side of the picture; 0 leaves it to the script
 */
record Request(
    String script, Contender contender, int threads, double seconds, double warmUp, int size)
    implements Serializable {}
