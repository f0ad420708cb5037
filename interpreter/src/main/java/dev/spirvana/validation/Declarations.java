package dev.spirvana.validation;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.Limits;
import dev.spirvana.model.ShaderFunction;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.ExecutionMode;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.Optional;

/** The rules for entry points and variables. */
final class Declarations {
  /** The variable limit is meant for so many invocations at once; more have to share it. */
  private static final int USUAL_INVOCATIONS = 256;

  /** Values larger than the largest matrix count as variables do. */
  private static final int SMALL_VALUE = 32;

  private final ShaderModule module;
  private final Types types;

  Declarations(ShaderModule module, Types types) {
    this.module = module;
    this.types = types;
  }

  void check(EntryPoint entry) {
    Instruction definition = entry.function().definition();
    if (!entry.function().parameters().isEmpty()) {
      throw new InvalidInputException(definition.place() + ": an entry point has no parameters");
    }
    long words = 0;
    for (Variable variable : entry.variables()) {
      try {
        checkGlobal(variable, entry.uses(variable));
      } catch (InvalidInputException e) {
        throw e.at(module.definition(variable.id()).place());
      }
      boolean shared = variable.isResource() || variable.storage() == StorageClass.Workgroup;
      words += shared ? 0 : variable.type().words();
    }
    checkSize(entry, words, entry.stage() == Stage.COMPUTE ? invocations(entry) : 1);
  }

  private static int invocations(EntryPoint entry) {
    int[] size = entry.workgroupSize();
    if (entry.has(ExecutionMode.DerivativeGroupQuadsKHR)
        && (size[0] % 2 != 0 || size[1] % 2 != 0)) {
      throw new InvalidInputException(
          "a workgroup with derivatives in quads must have an even width and height");
    }
    return size[0] * size[1] * size[2];
  }

  private void checkSize(EntryPoint entry, long globalWords, int invocations) {
    int lanes = entry.stage() == Stage.FRAGMENT ? Limits.FRAGMENT_LANES : invocations;
    long limit =
        (long) module.limits().variableWords()
            * USUAL_INVOCATIONS
            / Math.max(USUAL_INVOCATIONS, lanes);
    long words = globalWords;
    for (ShaderFunction function : entry.functions()) {
      for (Instruction in : function.instructions()) {
        if (in.op() == Op.Variable) {
          words += module.variable(in.result()).type().words();
        } else if (in.type() != 0) {
          int size = module.type(in.type()).words();
          words += size > SMALL_VALUE ? size : 0;
        }
        if (words > limit) {
          throw new InvalidInputException(
              in.place()
                  + ": an invocation's variables and large values are past the limit of "
                  + limit
                  + " words"
                  + (invocations > USUAL_INVOCATIONS ? " in a workgroup of " + invocations : "")
                  + "; keep large arrays in a buffer");
        }
      }
    }
  }

  private void checkGlobal(Variable variable, boolean used) {
    StorageClass storage = variable.storage();
    switch (storage) {
      case UniformConstant, Uniform, StorageBuffer, PushConstant -> {
        Optional<Type> handle = types.handleIn(variable.type());
        boolean inStruct = variable.element() instanceof Type.Struct;
        if (used && handle.isPresent() && (inStruct || storage != StorageClass.UniformConstant)) {
          throw new UnsupportedFeatureException(
              "%s holds a %s in %s, which is not supported; declare it as a uniform of its own"
                  .formatted(
                      variable.describe(), handle.get(), inStruct ? "a struct" : "a buffer"));
        }
      }
      case Workgroup -> {
        if (variable.initializer() != 0
            && module.definition(variable.initializer()).op() != Op.ConstantNull) {
          throw new InvalidInputException("workgroup memory can only be initialised to zero");
        }
      }
      case Input, Output, Private -> {}
      case Function -> throw new InvalidInputException("a Function variable must be in a function");
      default ->
          throw new UnsupportedFeatureException(
              "the storage class " + storage + " of " + variable.describe() + " is not supported");
    }
    checkInitializer(variable);
  }

  void checkLocal(Variable variable) {
    if (variable.storage() != StorageClass.Function) {
      throw new InvalidInputException("a variable in a function must have the class Function");
    }
    checkInitializer(variable);
  }

  private void checkInitializer(Variable variable) {
    int id = variable.initializer();
    if (id == 0) {
      return;
    }
    boolean global =
        module.definition(id).op() == Op.Variable
            && module.variable(id).storage() != StorageClass.Function;
    if ((!module.isConstant(id) && !global) || !types.same(module.typeOf(id), variable.type())) {
      throw new InvalidInputException(
          "its initializer %" + id + " must be a constant of the type " + variable.type());
    }
  }

  /** Modes of vendors and of OpenCL kernels would change what a shader means. */
  static void checkMode(ExecutionMode mode) {
    boolean supported =
        switch (mode) {
          case Xfb, Initializer, Finalizer, SubgroupSize, SubgroupsPerWorkgroup -> false;
          case SubgroupsPerWorkgroupId, ArithmeticPoisonKHR, Shader64BitIndexingEXT -> false;
          default -> !isOfVendor(mode.name());
        };
    if (!supported) {
      throw new UnsupportedFeatureException("the execution mode " + mode + " is not supported");
    }
  }

  private static boolean isOfVendor(String name) {
    return name.endsWith("INTEL") || name.endsWith("QCOM") || name.endsWith("AMDX");
  }
}
