package dev.spirvana.model;

import dev.spirvana.spirv.Instruction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A function with a body. Compared by identity. */
public final class ShaderFunction {
  private final Instruction definition;
  private final String name;
  private final List<Instruction> parameters;
  private final List<Block> blocks;
  private final List<Instruction> instructions;
  private final Map<Integer, Block> byLabel = new HashMap<>();

  ShaderFunction(
      String name,
      List<Instruction> instructions,
      List<Instruction> parameters,
      List<Block> blocks) {
    this.definition = instructions.get(0);
    this.name = name;
    this.instructions = instructions;
    this.parameters = List.copyOf(parameters);
    this.blocks = List.copyOf(blocks);
    for (Block block : blocks) {
      byLabel.put(block.label(), block);
    }
  }

  public int id() {
    return definition.result();
  }

  /** As the module has it, perhaps mangled; empty if stripped. */
  public String name() {
    return name;
  }

  /** Its OpFunction. */
  public Instruction definition() {
    return definition;
  }

  public List<Instruction> parameters() {
    return parameters;
  }

  /** Everything from OpFunction to OpFunctionEnd, as written. */
  public List<Instruction> instructions() {
    return instructions;
  }

  /**
   * The blocks in structured order: every branch leads forward, except to the header of a loop that
   * holds it, and a loop's blocks stand together. Running the first block that has waiting lanes
   * therefore reconverges them as early as the source does.
   */
  public List<Block> blocks() {
    return blocks;
  }

  public Block block(int label) {
    return Objects.requireNonNull(byLabel.get(label));
  }
}
