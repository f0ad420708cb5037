package dev.spirvana.benchmarks.compare;

import java.io.Serializable;

/**
 * What one process found.
 *
 * @param allocated the bytes that all of the JVM's threads allocate in a steady frame
 * @param first the output after the first frame
 * @param last the output after the last frame
 */
@SuppressWarnings("ArrayRecordComponent") // Trials are never compared or shared.
record Trial(String description, Timings timings, long allocated, byte[] first, byte[] last)
    implements Serializable {}
