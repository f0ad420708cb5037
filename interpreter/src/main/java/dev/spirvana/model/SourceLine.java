package dev.spirvana.model;

/** A place in the text that a module was compiled from. Lines count from 1. */
public record SourceLine(String file, int line) {
  @Override
  public String toString() {
    return file + ":" + line;
  }
}
