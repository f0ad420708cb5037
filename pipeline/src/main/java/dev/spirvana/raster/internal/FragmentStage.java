package dev.spirvana.raster.internal;

import dev.spirvana.device.Device;
import dev.spirvana.jit.Sweep;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.Limits;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Bindings;
import dev.spirvana.program.Executable;
import dev.spirvana.program.Linkage;
import dev.spirvana.raster.Framebuffer;
import dev.spirvana.raster.Multisample;
import dev.spirvana.raster.PipelineState;
import dev.spirvana.raster.ShaderStage;
import dev.spirvana.resource.ImageView;
import dev.spirvana.semantics.VariableMap;
import dev.spirvana.spirv.BuiltIn;
import dev.spirvana.spirv.Decoration;
import dev.spirvana.spirv.ExecutionMode;
import dev.spirvana.spirv.StorageClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A fragment shader, linked for one framebuffer. Threads may share it. */
final class FragmentStage {
  private static final int LARGE_TARGET = 1 << 18;

  private final Device device;
  private final EntryPoint entry;
  private final Linkage linkage;
  private final Framebuffer target;
  private final Consumer<String> messages;
  private final FragmentHarness harness;
  private final Shortcuts shortcuts;
  private final boolean seesBatches;
  private final Staging.Target[] targets;
  private final List<ImageView> read;
  private final ShaderTraits traits;
  private final boolean flat;

  /** The program for each packing, made when it is first needed. */
  private final Map<FragmentLanes.Packing, Linked> variants =
      new EnumMap<>(FragmentLanes.Packing.class);

  private volatile @Nullable Linked latest;

  /** What a draw asks of the stage beyond its shader and state. */
  record Request(Framebuffer target, List<Varying> varyings, boolean layered, boolean probed) {}

  FragmentStage(
      Device device,
      ShaderStage stage,
      PipelineState state,
      Request request,
      Consumer<String> messages) {
    this.device = device;
    this.entry = stage.entry();
    this.target = request.target;
    this.messages = messages;
    this.linkage = new Linkage(entry, withInputAttachments(stage, target));
    this.traits = ShaderTraits.of(stage);
    this.seesBatches = traits.seesBatches();
    FragmentHarness whole = harness(state, request);
    this.shortcuts = Shortcuts.of(whole, traits);
    this.harness = shortcuts.testsFirst() ? whole.behindDepthPass() : whole;
    flat =
        request.varyings.isEmpty()
            && !traits.reads(BuiltIn.PrimitiveId)
            && !traits.reads(BuiltIn.PointCoord)
            && !traits.seesSubgroups();
    targets = targets(harness, target);
    read =
        Stream.concat(
                Stream.ofNullable(shortcuts.testsFirst() ? target.depthStencil() : null),
                Arrays.stream(targets).filter(Staging.Target::loaded).map(Staging.Target::view))
            .toList();
  }

  /** The harness that takes no {@link Shortcuts}. */
  private FragmentHarness harness(PipelineState state, Request request) {
    Ports outputs =
        new Ports(
            Ports.of(entry, StorageClass.Output).list().stream()
                .filter(port -> entry.uses(port.variable()) || port.variable().initializer() != 0)
                .toList());
    Multisample multisample = state.multisample();
    DepthStencilTests tests = DepthStencilTests.of(state, target);
    boolean discards =
        multisample.alphaToCoverage() || outputs.row(BuiltIn.SampleMask) >= 0 || traits.discards();
    return new FragmentHarness(
        new FragmentLanes(
            FragmentLanes.Packing.MIXED,
            capacity(),
            !seesBatches
                && Varying.facetWords(request.varyings) * FacetStore.COLUMNS <= FacetStore.WORDS,
            linkage.signature().needsQuads(),
            target.samples(),
            target.samples() > 1 && (multisample.sampleShading() || traits.runsPerSample()),
            request.layered),
        new FragmentInputs(
            request.varyings,
            multisample.sampleShading(),
            entry.has(ExecutionMode.PixelCenterInteger)),
        tests,
        timing(outputs, tests, discards),
        multisample,
        outputs,
        colors(state, outputs),
        discards,
        request.probed);
  }

  /**
   * Larger batches are for large targets, and for shaders that cannot tell and have little memory.
   */
  private int capacity() {
    boolean large =
        (long) target.width() * target.height() >= LARGE_TARGET
            && !seesBatches
            && new VariableMap(entry).suitsWideBatches();
    return large ? FragmentLanes.MOST : Limits.FRAGMENT_LANES;
  }

  /** The attachments that the shader has outputs for. */
  private List<ColorOutput> colors(PipelineState state, Ports outputs) {
    return target.colors().entrySet().stream()
        .filter(color -> state.blend(color.getKey()).writeMask() != 0)
        .filter(color ->
            outputs.list().stream()
                .anyMatch(port -> !port.isBuiltIn() && port.key() / 4 == color.getKey()))
        .map(color -> ColorOutput.of(color.getKey(), color.getValue(), state))
        .toList();
  }

  private static Staging.Target[] targets(FragmentHarness harness, Framebuffer target) {
    List<Staging.Target> targets = new ArrayList<>();
    DepthStencilTests tests = harness.tests();
    if (tests != null) {
      targets.add(
          new Staging.Target(
              tests.attachment().region(),
              Objects.requireNonNull(target.depthStencil()),
              true,
              tests.writes()));
    }
    for (ColorOutput color : harness.colors()) {
      ImageView view = Objects.requireNonNull(target.colors().get(color.location()));
      targets.add(
          new Staging.Target(
              color.attachment().region(),
              view,
              color.reads() || harness.reports() || harness.layout().slots() > 1,
              true));
    }
    return targets.toArray(new Staging.Target[0]);
  }

  private static Bindings withInputAttachments(ShaderStage stage, Framebuffer target) {
    Bindings bindings = new Bindings();
    stage.bindings().addressed().forEach(bindings::addressOf);
    for (Variable variable : stage.entry().variables()) {
      int first = variable.decorations().get(Decoration.InputAttachmentIndex, -1);
      int end = first + variable.descriptorCount();
      boolean attached = first >= 0 && end > first && end <= target.inputs().size();
      bindings.bind(
          variable,
          attached ? target.inputs().subList(first, end) : stage.bindings().get(variable));
    }
    return bindings;
  }

  /** Tests run as early as they can without anybody seeing the difference. */
  private FragmentHarness.Timing timing(
      Ports outputs, @Nullable DepthStencilTests tests, boolean discards) {
    if (entry.has(ExecutionMode.EarlyFragmentTests)) {
      return FragmentHarness.Timing.EARLY;
    } else if (traits.effects()
        || outputs.row(BuiltIn.FragDepth) >= 0
        || outputs.row(BuiltIn.FragStencilRefEXT) >= 0) {
      return FragmentHarness.Timing.LATE;
    } else if (discards && tests != null) {
      return tests.writesOnFailure() ? FragmentHarness.Timing.LATE : FragmentHarness.Timing.TWICE;
    }
    return FragmentHarness.Timing.EARLY;
  }

  Framebuffer target() {
    return target;
  }

  FragmentHarness harness() {
    return harness;
  }

  int facetWords() {
    return Varying.facetWords(harness.inputs().varyings());
  }

  /** See {@link Shortcuts}. */
  @Nullable Sweep depthPass() {
    return shortcuts.depthPass();
  }

  boolean testsFirst() {
    return shortcuts.testsFirst();
  }

  synchronized Linked variant(FragmentLanes.Packing packing) {
    Linked linked = variants.get(packing);
    if (linked == null) {
      linked = Linked.of(device, entry, linkage, harness.with(packing), messages);
      variants.put(packing, linked);
    }
    latest = linked;
    return linked;
  }

  /** Whether the shader sees no more of a triangle than {@link Facet#areLevel} compares. */
  boolean isFlat() {
    return flat;
  }

  /** Whether the shader could tell how the target is cut into tiles. */
  boolean seesTiles() {
    return harness.layout().quads() || seesBatches;
  }

  /** Whether a variant gains from batches that are blocks, and its shader cannot tell. */
  boolean suitsBlocks(Linked variant) {
    return !seesBatches && variant.executable().scattersLoads();
  }

  /** The code of the variant that was used last. */
  Executable executable() {
    Linked linked = latest;
    return (linked == null ? variant(FragmentLanes.Packing.FACET) : linked).executable();
  }

  /** The attachments whose old texels a draw needs. */
  List<ImageView> read() {
    return read;
  }

  /** The images that the harness draws to. */
  Staging.Target[] targets() {
    return targets;
  }
}
