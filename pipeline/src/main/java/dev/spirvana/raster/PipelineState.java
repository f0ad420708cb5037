package dev.spirvana.raster;

import dev.spirvana.error.InvalidInputException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All fixed-function state. Start from {@link #DEFAULT} or {@link #builder}.
 *
 * @param primitiveRestart whether an index of all ones ends a strip, fan, list primitive or patch
 * @param viewports none for the whole framebuffer; with several, shaders choose by ViewportIndex
 * @param scissors for each viewport; one that is missing cuts nothing off
 * @param blends for each colour attachment; the last also serves those that follow
 * @param logicOp if given, it replaces blending; floating-point and sRGB attachments ignore it
 */
public record PipelineState(
    Conventions conventions,
    List<VertexAttribute> attributes,
    Topology topology,
    boolean primitiveRestart,
    int patchControlPoints,
    List<Viewport> viewports,
    List<Scissor> scissors,
    Rasterization rasterization,
    Multisample multisample,
    DepthState depth,
    StencilState stencil,
    List<Blend> blends,
    Blend.Constant blendConstant,
    @Nullable LogicOp logicOp) {
  public static final int MAX_PATCH_CONTROL_POINTS = 32;

  /**
   * Vulkan's conventions and a list of triangles over the whole framebuffer, with no culling, tests
   * or blending.
   */
  public static final PipelineState DEFAULT =
      new PipelineState(
          Conventions.VULKAN,
          List.of(),
          Topology.TRIANGLE_LIST,
          false,
          3,
          List.of(),
          List.of(),
          Rasterization.DEFAULT,
          Multisample.DEFAULT,
          DepthState.OFF,
          StencilState.OFF,
          List.of(Blend.OFF),
          Blend.Constant.ZERO,
          null);

  public PipelineState {
    attributes = List.copyOf(attributes);
    viewports = List.copyOf(viewports);
    scissors = List.copyOf(scissors);
    blends = blends.isEmpty() ? List.of(Blend.OFF) : List.copyOf(blends);
    if (patchControlPoints < 1 || patchControlPoints > MAX_PATCH_CONTROL_POINTS) {
      throw new InvalidInputException(
          "a patch has from 1 to "
              + MAX_PATCH_CONTROL_POINTS
              + " control points, not "
              + patchControlPoints);
    }
  }

  /** Starts from {@link #DEFAULT}. */
  public static Builder builder() {
    return DEFAULT.toBuilder();
  }

  public Builder toBuilder() {
    return new Builder(this);
  }

  /** The blending of one colour attachment. */
  public Blend blend(int attachment) {
    return blends.get(Math.min(attachment, blends.size() - 1));
  }

  /** Each method replaces one part of the state. */
  public static final class Builder {
    private Conventions conventions;
    private List<VertexAttribute> attributes;
    private Topology topology;
    private boolean primitiveRestart;
    private int patchControlPoints;
    private List<Viewport> viewports;
    private List<Scissor> scissors;
    private Rasterization rasterization;
    private Multisample multisample;
    private DepthState depth;
    private StencilState stencil;
    private List<Blend> blends;
    private Blend.Constant blendConstant;
    private @Nullable LogicOp logicOp;

    private Builder(PipelineState from) {
      conventions = from.conventions;
      attributes = from.attributes;
      topology = from.topology;
      primitiveRestart = from.primitiveRestart;
      patchControlPoints = from.patchControlPoints;
      viewports = from.viewports;
      scissors = from.scissors;
      rasterization = from.rasterization;
      multisample = from.multisample;
      depth = from.depth;
      stencil = from.stencil;
      blends = from.blends;
      blendConstant = from.blendConstant;
      logicOp = from.logicOp;
    }

    public Builder conventions(Conventions value) {
      conventions = value;
      return this;
    }

    public Builder attributes(List<VertexAttribute> value) {
      attributes = value;
      return this;
    }

    public Builder topology(Topology value) {
      topology = value;
      return this;
    }

    public Builder primitiveRestart(boolean value) {
      primitiveRestart = value;
      return this;
    }

    public Builder patchControlPoints(int value) {
      patchControlPoints = value;
      return this;
    }

    public Builder viewports(Viewport... value) {
      viewports = List.of(value);
      return this;
    }

    public Builder scissors(Scissor... value) {
      scissors = List.of(value);
      return this;
    }

    public Builder rasterization(Rasterization value) {
      rasterization = value;
      return this;
    }

    public Builder multisample(Multisample value) {
      multisample = value;
      return this;
    }

    public Builder depth(DepthState value) {
      depth = value;
      return this;
    }

    public Builder stencil(StencilState value) {
      stencil = value;
      return this;
    }

    public Builder blends(Blend... value) {
      blends = List.of(value);
      return this;
    }

    public Builder blendConstant(Blend.Constant value) {
      blendConstant = value;
      return this;
    }

    public Builder logicOp(@Nullable LogicOp value) {
      logicOp = value;
      return this;
    }

    public PipelineState build() {
      return new PipelineState(
          conventions,
          attributes,
          topology,
          primitiveRestart,
          patchControlPoints,
          viewports,
          scissors,
          rasterization,
          multisample,
          depth,
          stencil,
          blends,
          blendConstant,
          logicOp);
    }
  }
}
