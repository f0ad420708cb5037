package dev.spirvana.validation;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.Block;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.ShaderFunction;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.Type;
import dev.spirvana.spirv.ExecutionMode;
import dev.spirvana.spirv.GlslStd450;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Checks a module's declarations, and all code that its entry points can reach. */
public final class Validator {
  private final ShaderModule module;
  private final Types types;
  private final Declarations declarations;

  public Validator(ShaderModule module) {
    this.module = module;
    this.types = new Types(module);
    this.declarations = new Declarations(module, types);
  }

  /**
   * Throws {@link InvalidInputException} at the first fault, naming the instruction and its place.
   *
   * @param supported sees each instruction of a block's body first, and may refuse it
   */
  public void check(Consumer<Instruction> supported) {
    for (Instruction in : module.binary().instructions()) {
      try {
        switch (in.op()) {
          case ExecutionMode, ExecutionModeId ->
              Declarations.checkMode(ExecutionMode.of(in.operand(1)));
          case ConstantComposite, SpecConstantComposite -> checkTypes(in.op(), in);
          default -> {}
        }
      } catch (InvalidInputException e) {
        throw e.at(in.place());
      }
    }
    Set<ShaderFunction> checked = new HashSet<>();
    for (EntryPoint entry : module.entryPoints()) {
      for (ShaderFunction function : entry.functions()) {
        boolean called = !function.equals(entry.function());
        if (!called || checked.add(function)) {
          check(function, called, supported);
        }
      }
      declarations.check(entry);
    }
  }

  /** Checks the types of an instruction, or of the operation in an OpSpecConstantOp. */
  public void checkTypes(Op op, Instruction in) {
    Match match = new Match(module, types, in);
    if (op != Op.ExtInst) {
      if (!Signatures.check(op.name(), match)) {
        ValueRules.check(op, match);
      } else if (op == Op.Store || op == Op.CopyMemory) {
        // Behind such a pointer lies the image itself, whose header must stay as it is.
        match.require(
            match.pointer(0).storage() != StorageClass.UniformConstant
                || types.handleIn(match.pointee(0)).isEmpty(),
            0,
            "writable, which a bound image or sampler is not");
      }
    } else if (!module.instructionSet(in).equals(ShaderModule.DEBUG_PRINTF)) {
      Signatures.check(GlslStd450.of(in.operand(1)).name(), match);
    } else {
      var _ = module.string(match.literal(0));
      for (int i = 1; i < match.count(); i++) {
        match.require(match.type(i).scalar().words() > 0, i, "numbers");
      }
    }
  }

  private void check(ShaderFunction function, boolean called, Consumer<Instruction> supported) {
    Dominance dominance = new Dominance(module, function);
    Instruction present = function.definition();
    try {
      for (Block block : function.blocks()) {
        if (!dominance.isReachable(block)) {
          continue;
        }
        if (block.position() == 0 && !block.phis().isEmpty()) {
          present = block.phis().get(0);
          throw new InvalidInputException("no branch leads to a function's first block");
        }
        for (Instruction in : block.body()) {
          present = in;
          supported.accept(in);
          check(block, in, dominance);
        }
        present = block.terminator();
        check(block, present, dominance);
        if (called) {
          checkReturn(present, module.typeOf(function.id()));
        }
        for (int label : module.targets(present)) {
          for (Instruction phi : function.block(label).phis()) {
            present = phi;
            checkPhi(phi, block, dominance);
          }
        }
      }
    } catch (InvalidInputException e) {
      throw e.getMessage().startsWith(present.place()) ? e : e.at(present.place());
    }
  }

  private void check(Block block, Instruction in, Dominance dominance) {
    if (in.op() == Op.Variable) {
      declarations.checkLocal(module.variable(in.result()));
    } else {
      checkTypes(in.op(), in);
    }
    in.forEachId(id -> dominance.requireKnown(id, block, in));
  }

  private void checkReturn(Instruction terminator, Type result) {
    if (terminator.op() == Op.ReturnValue) {
      new Match(module, types, terminator).expect(0, result);
    } else if (terminator.op() == Op.Return && result.words() > 0) {
      throw new InvalidInputException("the function must return a " + result);
    }
  }

  private void checkPhi(Instruction phi, Block from, Dominance dominance) {
    int operand = 0;
    for (int value = Block.incoming(phi, from.label()); phi.operand(operand) != value; ) {
      operand += 2;
    }
    Match match = new Match(module, types, phi);
    match.expect(operand, match.type(Match.RESULT));
    dominance.requireKnown(phi.operand(operand), from, from.terminator());
  }
}
