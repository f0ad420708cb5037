package dev.spirvana.program;

/** A way to run programs. Every engine gives the same bits. */
@FunctionalInterface
public interface Engine {
  Executable prepare(Program program);
}
