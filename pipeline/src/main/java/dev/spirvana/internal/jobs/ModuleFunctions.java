package dev.spirvana.internal.jobs;

import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.ShaderFunction;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.SourceLine;
import dev.spirvana.model.Type;
import dev.spirvana.resource.Buffer;
import dev.spirvana.source.FunctionSignature;
import dev.spirvana.source.SourceCompiler;
import dev.spirvana.spirv.Binary;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The named functions of a SPIR-V module that came without its source, and modules that call one.
 */
public final class ModuleFunctions {
  private final EntryPoint entry;
  private final ShaderModule module;
  private final Map<FunctionSignature, ShaderFunction> functions = new LinkedHashMap<>();

  public ModuleFunctions(EntryPoint entry) {
    this.entry = entry;
    this.module = entry.module();
    for (ShaderFunction function : module.functions()) {
      if (!function.name().isEmpty()) {
        functions.put(signature(function), function);
      }
    }
  }

  public List<FunctionSignature> signatures() {
    return List.copyOf(functions.keySet());
  }

  private FunctionSignature signature(ShaderFunction function) {
    List<FunctionSignature.Parameter> parameters = new ArrayList<>();
    for (Instruction parameter : function.parameters()) {
      String name = module.name(parameter.result());
      parameters.add(
          new FunctionSignature.Parameter(
              name.isEmpty() ? "arg" + parameters.size() : name,
              module.type(valueType(parameter)).toString(),
              direction(function, parameter)));
    }
    SourceLine line = module.line(function.definition()).orElse(new SourceLine(module.name(), 1));
    String name = function.name().split("\\(", -1)[0]; // glslang appends the parameters' types.
    return new FunctionSignature(
        name,
        module.type(function.definition().type()).toString(),
        parameters,
        line.file(),
        line.line());
  }

  private int valueType(Instruction parameter) {
    return module.type(parameter.type()) instanceof Type.Pointer pointer
        ? pointer.pointee()
        : parameter.type();
  }

  /**
   * SPIR-V keeps no {@code in} or {@code out}: a parameter goes in if it is read, and comes out if
   * it is written.
   */
  private FunctionSignature.Direction direction(ShaderFunction function, Instruction parameter) {
    Set<Integer> parts = new HashSet<>(Set.of(parameter.result()));
    boolean read = false;
    boolean written = false;
    for (Instruction in : function.instructions()) {
      List<Integer> ids = new ArrayList<>();
      in.forEachId(ids::add);
      if (in.op() == Op.FunctionParameter
          || module.isInert(in)
          || Collections.disjoint(parts, ids)) {
        continue;
      }
      if (in.isAccessChain()) {
        read |= !parts.contains(in.operand(0));
        parts.add(in.result());
      } else if (in.op() == Op.Store && parts.contains(in.operand(0))) {
        written = true;
      } else {
        read = true;
      }
    }
    boolean local =
        module.type(parameter.type()) instanceof Type.Pointer pointer
            && pointer.storage() == StorageClass.Function;
    return !written || !local
        ? FunctionSignature.Direction.IN
        : read ? FunctionSignature.Direction.INOUT : FunctionSignature.Direction.OUT;
  }

  /**
   * The module with its entry point calling a function, as {@link SourceCompiler#compileCall} would
   * make it.
   */
  public Binary calling(FunctionSignature signature) {
    return new Caller(Objects.requireNonNull(functions.get(signature)), signature).splice();
  }

  /** The instructions that a call adds to each section of the module. */
  private final class Caller {
    private final List<Integer> names = new ArrayList<>();
    private final List<Integer> globals = new ArrayList<>();
    private final List<Integer> locals = new ArrayList<>();
    private final List<Integer> before = new ArrayList<>();
    private final List<Integer> after = new ArrayList<>();
    private final List<Integer> code = new ArrayList<>();
    private int bound = module.binary().bound();
    private final int id = bound++;

    Caller(ShaderFunction callee, FunctionSignature signature) {
      int returnType = callee.definition().type();
      int returned = bound++;
      List<Integer> call = new ArrayList<>(List.of(returnType, returned, callee.id()));
      for (Instruction parameter : callee.parameters()) {
        call.add(
            argument(parameter, FunctionSignature.argumentVariable(call.size() - 3), signature));
      }
      if (signature.returnsValue()) {
        emit(
            after,
            Op.Store,
            List.of(
                global(StorageClass.Private, returnType, FunctionSignature.RESULT_VARIABLE),
                returned));
      }
      Instruction main = entry.function().definition();
      emit(code, Op.Function, List.of(main.type(), id, 0, main.operand(1)));
      emit(code, Op.Label, List.of(bound++));
      code.addAll(locals);
      code.addAll(before);
      emit(code, Op.FunctionCall, call);
      code.addAll(after);
      emit(code, Op.Return, List.of());
      emit(code, Op.FunctionEnd, List.of());
    }

    private int argument(Instruction parameter, String name, FunctionSignature signature) {
      int type = valueType(parameter);
      if (!(module.type(parameter.type()) instanceof Type.Pointer pointer)) {
        return load(before, type, global(StorageClass.Private, type, name));
      } else if (pointer.storage() == StorageClass.UniformConstant) {
        return variable(parameter.type(), pointer.storage(), name);
      } else if (pointer.storage() != StorageClass.Function) {
        throw new UnsupportedFeatureException(
            module.name() + ": calling " + signature.name() + ", which takes a " + pointer);
      }
      int outside = global(StorageClass.Private, type, name);
      int local = bound++;
      emit(locals, Op.Variable, List.of(parameter.type(), local, StorageClass.Function.code()));
      emit(before, Op.Store, List.of(local, load(before, type, outside)));
      emit(after, Op.Store, List.of(outside, load(after, type, local)));
      return local;
    }

    private int load(List<Integer> section, int type, int pointer) {
      emit(section, Op.Load, List.of(type, bound, pointer));
      return bound++;
    }

    private int global(StorageClass storage, int type, String name) {
      emit(globals, Op.TypePointer, List.of(bound, storage.code(), type));
      return variable(bound++, storage, name);
    }

    private int variable(int pointerType, StorageClass storage, String name) {
      emit(globals, Op.Variable, List.of(pointerType, bound, storage.code()));
      int[] text = Buffer.of((name + "\0").getBytes(StandardCharsets.UTF_8)).words();
      emit(
          names,
          Op.Name,
          IntStream.concat(IntStream.of(bound), Arrays.stream(text)).boxed().toList());
      return bound++;
    }

    private void emit(List<Integer> section, Op op, List<Integer> operands) {
      section.add((operands.size() + 1) << 16 | op.code());
      section.addAll(operands);
    }

    Binary splice() {
      int[] old = module.binary().words();
      IntStream.Builder words = IntStream.builder();
      IntStream.of(old[0], old[1], old[2], bound, old[4]).forEach(words);
      int at = 5;
      for (Instruction in : module.binary().instructions()) {
        List<Integer> inserted =
            in.op() == Op.Name ? names : in.op() == Op.Function ? globals : new ArrayList<>();
        inserted.forEach(words::add);
        inserted.clear();
        int target =
            in.op() == Op.EntryPoint
                ? at + 2
                : in.op() == Op.ExecutionMode || in.op() == Op.ExecutionModeId ? at + 1 : -1;
        for (int end = at + (old[at] >>> 16); at < end; at++) {
          words.add(at == target && old[at] == entry.function().id() ? id : old[at]);
        }
      }
      code.forEach(words::add);
      return Binary.of(words.build().toArray());
    }
  }
}
