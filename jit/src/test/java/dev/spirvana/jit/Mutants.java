package dev.spirvana.jit;

import dev.spirvana.batch.Batch;
import dev.spirvana.error.ShaderFaultException;
import dev.spirvana.interpreter.Interpreter;
import dev.spirvana.ir.Bool;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.Limits;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Bindings;
import dev.spirvana.program.Engine;
import dev.spirvana.program.Harness;
import dev.spirvana.program.Invocation;
import dev.spirvana.program.Linkage;
import dev.spirvana.program.Program;
import dev.spirvana.resource.Buffer;
import dev.spirvana.resource.Descriptor;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import dev.spirvana.resource.Sampler;
import dev.spirvana.semantics.Loader;
import dev.spirvana.spirv.Binary;
import dev.spirvana.spirv.Dim;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.StorageClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Damages modules in ways that mostly keep them well formed, and runs what is left. */
final class Mutants {
  private static final int HEADER_WORDS = 5;
  private static final Limits LIMITS = Limits.DEFAULT.withLoopIterations(50);

  private Mutants() {}

  /** Runs a shader of any stage on one subgroup, with inputs that vary and outputs that count. */
  private record AnyStage() implements Harness {
    @Override
    public int lanes() {
      return Batch.SUBGROUP;
    }

    @Override
    public Bool begin(Invocation in) {
      for (Variable input : in.program().entry().variables(StorageClass.Input)) {
        if (input.type().words() > 0) {
          in.write(input, 0, in.builder().lane());
        }
      }
      return in.builder().bool(true);
    }

    @Override
    public void end(Invocation in) {
      for (Variable output : in.program().entry().variables(StorageClass.Output)) {
        if (output.type().words() > 0) {
          in.builder()
              .address(in.builder().integer(Batch.FIRST_HOST), in.builder().lane())
              .store(in.active(), in.read(output, 0));
        }
      }
    }
  }

  static int[] mutate(Binary module, SplittableRandom random) {
    int[] words = module.words();
    List<int[]> instructions = new ArrayList<>();
    for (int at = HEADER_WORDS; at < words.length; at += words[at] >>> 16) {
      instructions.add(Arrays.copyOfRange(words, at, at + (words[at] >>> 16)));
    }
    for (int count = 1 + random.nextInt(4) / 3; count > 0; count--) {
      int at = random.nextInt(instructions.size());
      int[] target = instructions.get(at);
      int word = target.length == 1 ? 0 : random.nextInt(1, target.length);
      Instruction other = module.instructions().get(random.nextInt(module.instructions().size()));
      switch (random.nextInt(9)) {
        case 0 -> instructions.remove(at);
        case 1 -> Collections.swap(instructions, at, Math.max(0, at - 1 - random.nextInt(6)));
        case 2 -> target[0] = (target[0] & 0xffff0000) | other.op().code();
        case 3 -> target[0] += random.nextInt(-3, 4);
        case 4 -> target[word] += random.nextInt(-2, 3);
        case 5 -> target[word] = (1 << random.nextInt(32)) - random.nextInt(2);
        default -> target[word] = alike(module, target[word], random);
      }
    }
    return IntStream.concat(
            Arrays.stream(words, 0, HEADER_WORDS),
            instructions.stream().flatMapToInt(Arrays::stream))
        .toArray();
  }

  /** An id of the same kind: a type for a type, a label for a label, a value for a value. */
  private static int alike(Binary module, int id, SplittableRandom random) {
    String kind =
        module.instructions().stream()
            .filter(in -> in.result() == id)
            .map(Mutants::kind)
            .findAny()
            .orElse("value");
    int[] ids =
        module.instructions().stream()
            .filter(in -> kind(in).equals(kind))
            .mapToInt(Instruction::result)
            .toArray();
    return ids.length == 0 ? id : ids[random.nextInt(ids.length)];
  }

  private static String kind(Instruction in) {
    return in.type() != 0 ? "value" : in.op().name().startsWith("Type") ? "type" : in.op().name();
  }

  /** Runs every entry point on the interpreter and as generated code, to its end or the limit. */
  static void run(int[] words) {
    for (EntryPoint entry :
        Loader.load("mutant", Binary.of(words), Map.of(), LIMITS).entryPoints()) {
      Bindings bindings = new Bindings();
      entry.variables().stream()
          .filter(Variable::isResource)
          .forEach(variable -> bindings.bind(variable, List.of(descriptor(variable.element()))));
      Linkage linkage = new Linkage(entry, bindings);
      for (Engine engine : List.of(new Interpreter(), Jit.eagerScalar())) {
        Batch batch = new Batch(Batch.SUBGROUP);
        linkage.applyTo(batch);
        try {
          engine
              .prepare(new Program(entry, linkage.signature(), new AnyStage()))
              .newRunner(batch)
              .run(Batch.SUBGROUP);
        } catch (ShaderFaultException stopped) {
          // A mutant may well loop for ever; the next engine must cope with it too.
        }
      }
    }
  }

  private static Descriptor descriptor(Type type) {
    Type plain = type instanceof Type.SampledImage sampled ? sampled.image() : type;
    if (!(plain instanceof Type.Image image)) {
      return type instanceof Type.Sampler ? Sampler.LINEAR : new Buffer(256).whole();
    }
    Format format =
        image.texel().kind() == Type.Kind.FLOAT ? Format.R8G8B8A8_UNORM : Format.R32_UINT;
    return image.dim() == Dim.Buffer
        ? new Descriptor.TexelBuffer(new Buffer(64).whole(), format)
        : new Descriptor.Texture(new Image(format, 2, 2, 1, 6, 2, 1).whole(), Sampler.LINEAR);
  }
}
