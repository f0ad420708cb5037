package dev.spirvana.raster.internal;

import dev.spirvana.model.EntryPoint;
import dev.spirvana.raster.Framebuffer;
import dev.spirvana.raster.ShaderStage;
import dev.spirvana.resource.Descriptor;
import dev.spirvana.resource.ImageView;
import dev.spirvana.spirv.BuiltIn;
import dev.spirvana.spirv.Decoration;
import dev.spirvana.spirv.GlslStd450;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a fragment shader does and sees, which decides the shortcuts that it cannot notice.
 *
 * @param effects whether it writes memory or prints
 */
record ShaderTraits(EntryPoint entry, Ports inputs, boolean effects) {
  private static final Set<Op> DISCARDS =
      Set.of(Op.Kill, Op.TerminateInvocation, Op.DemoteToHelperInvocation);

  private static final List<BuiltIn> SUBGROUP_INPUTS =
      List.of(
          BuiltIn.HelperInvocation,
          BuiltIn.SubgroupLocalInvocationId,
          BuiltIn.SubgroupEqMask,
          BuiltIn.SubgroupLtMask,
          BuiltIn.SubgroupLeMask,
          BuiltIn.SubgroupGtMask,
          BuiltIn.SubgroupGeMask);

  static ShaderTraits of(ShaderStage stage) {
    EntryPoint entry = stage.entry();
    boolean effects =
        !stage.bindings().addressed().isEmpty()
            || entry.variables().stream().anyMatch(v -> v.isWritableResource() && entry.uses(v))
            || entry.module().prints();
    return new ShaderTraits(entry, Ports.of(entry, StorageClass.Input), effects);
  }

  /**
   * Whether a shader of any stage neither sees what another draw to a target does, nor which
   * invocations of other draws run beside it.
   */
  static boolean ignoresOtherDraws(ShaderStage stage, Framebuffer target) {
    EntryPoint entry = stage.entry();
    Stream<ImageView> read =
        entry.variables().stream()
            .flatMap(variable -> stage.bindings().get(variable).stream())
            .map(bound -> bound instanceof Descriptor.Texture texture ? texture.view() : bound)
            .filter(ImageView.class::isInstance)
            .map(ImageView.class::cast);
    List<int[]> drawn =
        Stream.concat(target.colors().values().stream(), Stream.ofNullable(target.depthStencil()))
            .map(view -> view.image().words())
            .toList();
    return !of(stage).seesBatches()
        && Stream.concat(read, target.inputs().stream())
            .noneMatch(view -> drawn.contains(view.image().words()));
  }

  boolean reads(BuiltIn input) {
    return inputs.row(input) >= 0;
  }

  private boolean hasInput(Decoration qualifier) {
    return inputs.list().stream().anyMatch(port -> port.qualifiers().contains(qualifier));
  }

  boolean discards() {
    return !Collections.disjoint(entry.operations(), DISCARDS);
  }

  boolean runsPerSample() {
    return reads(BuiltIn.SampleId) || reads(BuiltIn.SamplePosition) || hasInput(Decoration.Sample);
  }

  /** Whether a result may depend on which of a pixel's samples are covered. */
  boolean seesCoverage() {
    return reads(BuiltIn.SampleMask)
        || hasInput(Decoration.Centroid)
        || entry.module().binary().instructions().stream()
            .anyMatch(in ->
                in.op() == Op.ExtInst && in.operand(1) == GlslStd450.InterpolateAtCentroid.code());
  }

  /** Whether a result may depend on which fragments share a batch, or on their order. */
  boolean seesBatches() {
    return effects || seesSubgroups();
  }

  /** Whether a result may depend on which fragments share a subgroup. */
  boolean seesSubgroups() {
    return entry.operations().stream()
            .anyMatch(op ->
                op.name().startsWith("GroupNonUniform")
                    || op.name().startsWith("Subgroup")
                    || op == Op.IsHelperInvocationEXT)
        || SUBGROUP_INPUTS.stream().anyMatch(this::reads);
  }
}
