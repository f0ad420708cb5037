package dev.spirvana.internal.values;

import dev.spirvana.Varying;
import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.resource.Format;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.Decoration;
import dev.spirvana.spirv.Dim;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes up values for all that a shader uses. */
public final class Samples {
  private static final int ELEMENTS = 4;
  private static final int POINTERS_IN_A_ROW = 2;

  /** Roughly the heap that a made-up number takes, and a made-up list or object. */
  private static final int NUMBER_BYTES = 32;

  private static final int COMPOSITE_BYTES = 256;
  private static final long MOST_BYTES = Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 2);

  private final ShaderModule module;
  private final @Nullable Random random;
  private final int extent;
  private long spent;
  private String subject = "";

  private Samples(ShaderModule module, @Nullable Random random, int extent) {
    this.module = module;
    this.random = random;
    this.extent = extent;
  }

  /** Seeded values, none of them zero. Integers are small, so that indices and loops stay so. */
  public static Values seeded(Values values, long seed) {
    return new Samples(values.entry().module(), new Random(seed), 4).fill(values);
  }

  /** Plain values, for a user to edit. What is set already stays. */
  public static Values template(Values values) {
    return new Samples(values.entry().module(), null, 2).fill(values);
  }

  private Values fill(Values start) {
    Values values = start;
    for (Map.Entry<Variable, String> named : start.variant().inputs().keys().entrySet()) {
      Variable variable = named.getKey();
      if (!start.entry().uses(variable)
          || (Use.isBuiltIn(variable) && !(variable.element() instanceof Type.Struct))) {
        continue;
      }
      subject = variable.describe();
      if (named.getValue().equals(Names.LOOSE_UNIFORMS)
          && variable.type() instanceof Type.Struct block) {
        for (Type.Member member : block.members()) {
          values =
              values.withFallback(
                  Names.LOOSE_UNIFORMS + "." + member.name(), value(member.type(), 0));
        }
      } else {
        boolean slopes =
            random != null
                && start.entry().stage() == Stage.FRAGMENT
                && !variable.isResource()
                && !variable.decorations().has(Decoration.Flat);
        Type type = variable.type();
        values =
            values.withFallback(
                named.getValue(),
                slopes
                    ? new Varying(value(type, 0), value(type, 0), value(type, 0))
                    : value(type, 0));
      }
    }
    return values;
  }

  /** A type's size does not bound its value: pointers lead on, and empty structs take no room. */
  private void spend(long bytes) {
    spent += bytes;
    if (spent > MOST_BYTES) {
      throw new UnsupportedFeatureException(
          "%s: making up values for %s takes over %d MiB; make it smaller"
              .formatted(module.name(), subject, MOST_BYTES >> 20));
    }
  }

  private Object value(Type type, int pointers) {
    spend(type instanceof Type.Scalar ? NUMBER_BYTES : COMPOSITE_BYTES);
    if (type instanceof Type.Scalar scalar) {
      return scalar.kind() == Type.Kind.BOOL
          ? (Object) (random == null || random.nextBoolean())
          : number(scalar.kind() == Type.Kind.FLOAT, 4);
    } else if (type instanceof Type.Struct struct) {
      Map<String, Object> members = new LinkedHashMap<>();
      Steps.members(struct)
          .forEach(name -> members.put(name, value(struct.child(members.size()), pointers)));
      return members;
    } else if (type instanceof Type.Pointer) {
      return pointers < POINTERS_IN_A_ROW ? value(module.pointee(type), pointers + 1) : Plain.NULL;
    } else if (type instanceof Type.Sampler) {
      return Map.of();
    } else if (type instanceof Type.Image image) {
      return image(image);
    } else if (type instanceof Type.SampledImage sampled) {
      return image(sampled.image());
    } else if (type instanceof Type.Matrix && random == null) {
      int rows = type.child(0).length();
      return IntStream.range(0, rows * type.length())
          .map(i -> i / rows == i % rows ? 1 : 0)
          .toArray();
    }
    boolean descriptors =
        type.child(0) instanceof Type.Struct block
            ? block.isBlock()
            : type.child(0).length() == 0 && !(type.child(0) instanceof Type.Scalar);
    int length =
        !Steps.isRuntimeArray(type)
            ? type.length()
            : descriptors || random == null ? ELEMENTS : 16 * ELEMENTS;
    return Stream.generate(() -> value(type.child(0), pointers)).limit(length).toList();
  }

  private Object number(boolean real, int bound) {
    if (random == null) {
      return 1;
    }
    return real
        ? (Object) (bound * (1 + random.nextInt(1000)) / 1001f)
        : (Object) (1 + random.nextInt(3));
  }

  private Object image(Type.Image type) {
    Format format = Texels.formatOf(type);
    List<Integer> size = new ArrayList<>(Collections.nCopies(type.axes(), extent));
    if (type.arrayed() || type.dim() == Dim.Cube) {
      size.add((type.arrayed() ? extent : 1) * (type.dim() == Dim.Cube ? 6 : 1));
    }
    int samples = type.multisampled() ? 4 : 1;
    long count =
        (long) size.stream().reduce(samples, Math::multiplyExact)
            * new Texels(format).channels().size();
    boolean mipmaps =
        random != null
            && !type.storage()
            && !type.multisampled()
            && !EnumSet.of(Dim.Rect, Dim.Buffer, Dim.SubpassData).contains(type.dim());
    spend(COMPOSITE_BYTES + count * NUMBER_BYTES);
    List<Object> texels =
        Stream.generate(() -> number(!format.isInteger(), 1)).limit(count).toList();
    return Map.of(
        "format", format, "size", size, "samples", samples, "texels", texels, "mipmaps", mipmaps);
  }
}
