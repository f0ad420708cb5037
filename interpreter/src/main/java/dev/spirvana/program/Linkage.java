package dev.spirvana.program;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Region;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.resource.Descriptor;
import dev.spirvana.resource.ImageView;
import dev.spirvana.resource.Sampler;
import dev.spirvana.spirv.Dim;
import dev.spirvana.spirv.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An entry point's bindings, checked and split into what code depends on and what batches hold. */
public final class Linkage {
  private static final Set<Op> IMPLICIT_LOD =
      EnumSet.of(
          Op.ImageSampleImplicitLod,
          Op.ImageSampleDrefImplicitLod,
          Op.ImageSampleProjImplicitLod,
          Op.ImageSampleProjDrefImplicitLod);
  private static final Set<Op> NEIGHBOURLY = EnumSet.range(Op.DPdx, Op.FwidthCoarse);

  static {
    NEIGHBOURLY.add(Op.ImageQueryLod);
    Arrays.stream(Op.values())
        .filter(op -> op.name().startsWith("GroupNonUniform") || op.name().startsWith("Subgroup"))
        .forEach(NEIGHBOURLY::add);
  }

  private final Signature signature;
  private final Region[] regions;
  private final Region[] addressed;

  /**
   * Links the resources that the entry point uses.
   *
   * @throws InvalidInputException if one is unbound, or bound to the wrong kind of thing
   */
  public Linkage(EntryPoint entry, Bindings bindings) {
    List<Variable> resources =
        entry.variables().stream().filter(v -> v.isResource() && entry.uses(v)).toList();
    addressed =
        bindings.addressed().stream().map(buffer -> buffer.whole().region()).toArray(Region[]::new);
    Set<int[]> written = Collections.newSetFromMap(new IdentityHashMap<>());
    Arrays.stream(addressed).forEach(region -> written.add(region.words()));
    resources.stream()
        .filter(Variable::isWritableResource)
        .flatMap(v -> bindings.get(v).stream())
        .forEach(d -> written.add(region(d).words()));
    List<Region> all = new ArrayList<>();
    Map<Integer, List<Signature.Slot>> slots = new TreeMap<>();
    for (Variable variable : resources) {
      List<Signature.Slot> own = new ArrayList<>();
      for (Descriptor descriptor : descriptors(entry, variable, bindings)) {
        Region region = region(descriptor);
        own.add(
            new Signature.Slot(
                Batch.FIRST_DESCRIPTOR + all.size(),
                shape(entry, variable, descriptor),
                written.contains(region.words())));
        all.add(region);
      }
      slots.put(variable.id(), List.copyOf(own));
    }
    regions = all.toArray(new Region[0]);
    signature = new Signature(Collections.unmodifiableMap(slots), needsQuads(entry, slots));
  }

  public Signature signature() {
    return signature;
  }

  /** Gives a batch the resources. */
  public void applyTo(Batch batch) {
    batch.setResources(regions, addressed);
  }

  private static List<Descriptor> descriptors(
      EntryPoint entry, Variable variable, Bindings bindings) {
    List<Descriptor> given = bindings.get(variable);
    if (given.isEmpty()) {
      throw invalid(entry, variable, "is used, but nothing is bound to it");
    }
    return given;
  }

  private static Region region(Descriptor descriptor) {
    if (descriptor instanceof Descriptor.BufferRange range) {
      return range.region();
    } else if (descriptor instanceof Descriptor.TexelBuffer texels) {
      return texels.range().region();
    }
    ImageView view = view(descriptor);
    return view == null ? Region.EMPTY : Region.of(view.image().words());
  }

  private static @Nullable ImageView view(Descriptor descriptor) {
    return descriptor instanceof Descriptor.Texture texture
        ? texture.view()
        : descriptor instanceof ImageView view ? view : null;
  }

  private static Signature.Shape shape(EntryPoint entry, Variable variable, Descriptor descriptor) {
    Type type = variable.element();
    Type.Image image =
        type instanceof Type.SampledImage sampled
            ? sampled.image()
            : type instanceof Type.Image plain ? plain : null;
    Sampler sampler = null;
    if (type instanceof Type.Sampler
        || (type instanceof Type.SampledImage sampled && sampled.image().dim() != Dim.Buffer)) {
      sampler =
          descriptor instanceof Descriptor.Texture texture
              ? texture.sampler()
              : descriptor instanceof Sampler plain ? plain : null;
      if (sampler == null) {
        throw invalid(entry, variable, "needs a sampler");
      }
    } else if (image == null && !(descriptor instanceof Descriptor.BufferRange)) {
      throw invalid(entry, variable, "needs a buffer");
    }
    return new Signature.Shape(
        image == null ? null : imageShape(entry, variable, image, descriptor), sampler);
  }

  private static Signature.ImageShape imageShape(
      EntryPoint entry, Variable variable, Type.Image type, Descriptor descriptor) {
    ImageView view = view(descriptor);
    Signature.ImageShape shape;
    if (type.dim() == Dim.Buffer && descriptor instanceof Descriptor.TexelBuffer texels) {
      shape = new Signature.ImageShape(texels.format(), 1, 0, 1, 0, 1);
    } else if (type.dim() != Dim.Buffer && view != null) {
      shape = Signature.ImageShape.of(view);
    } else {
      throw invalid(
          entry, variable, type.dim() == Dim.Buffer ? "needs a texel buffer" : "needs an image");
    }
    boolean wantsIntegers = type.texel().kind() != Type.Kind.FLOAT;
    if (wantsIntegers
        ? !shape.format().isInteger() && !shape.format().hasStencil()
        : shape.format().isInteger()) {
      throw invalid(
          entry,
          variable,
          "reads "
              + (wantsIntegers ? "integers" : "floats")
              + ", which an image of "
              + shape.format()
              + " does not give");
    }
    if (type.dim() == Dim.Cube && shape.layers() % 6 != 0) {
      throw invalid(entry, variable, "needs six layers for each cube, not " + shape.layers());
    }
    return shape;
  }

  private static boolean needsQuads(EntryPoint entry, Map<Integer, List<Signature.Slot>> slots) {
    List<Signature.Shape> shapes =
        slots.values().stream().flatMap(List::stream).map(Signature.Slot::shape).toList();
    int levels =
        shapes.stream()
            .mapToInt(shape -> shape.image() == null ? 1 : shape.image().levels())
            .max()
            .orElse(1);
    boolean lodMatters =
        shapes.stream()
            .anyMatch(shape -> shape.sampler() != null && shape.sampler().dependsOnLod(levels));
    return !Collections.disjoint(entry.operations(), NEIGHBOURLY)
        || (lodMatters && !Collections.disjoint(entry.operations(), IMPLICIT_LOD));
  }

  private static InvalidInputException invalid(EntryPoint entry, Variable variable, String cause) {
    return new InvalidInputException(
        entry.module().name()
            + ": "
            + variable.element()
            + " "
            + variable.describe()
            + " "
            + cause);
  }
}
