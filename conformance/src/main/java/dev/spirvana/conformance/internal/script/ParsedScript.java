package dev.spirvana.conformance.internal.script;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A script that has been read and checked. It can be run any number of times.
 *
 * @param file its name in messages
 * @param requirements the features, properties and extensions that it asks the device for
 */
public record ParsedScript(
    String file,
    Set<String> requirements,
    List<ShaderSpec> shaders,
    Map<String, BufferSpec> buffers,
    List<PipelineSpec> pipelines,
    List<Command> commands) {
  /** A line, as messages name it. */
  public String place(int line) {
    return file + ":" + line;
  }
}
