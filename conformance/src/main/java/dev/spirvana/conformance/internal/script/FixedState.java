package dev.spirvana.conformance.internal.script;

import dev.spirvana.raster.Blend;
import dev.spirvana.raster.DepthState;
import dev.spirvana.raster.LogicOp;
import dev.spirvana.raster.PipelineState;
import dev.spirvana.raster.Rasterization;
import dev.spirvana.raster.StencilState;
import dev.spirvana.raster.Viewport;
import dev.spirvana.resource.CompareOp;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A pipeline's fixed-function state, as settings that a script changes one at a time. */
public final class FixedState {
  private static final Map<String, Setting<?>> SETTINGS = new HashMap<>();

  public static final Setting<Boolean> DEPTH_TEST = setting("depthTestEnable", false);
  public static final Setting<Boolean> DEPTH_WRITE = setting("depthWriteEnable", false);
  public static final Setting<Boolean> DEPTH_CLAMP = setting("depthClampEnable", false);
  public static final Setting<CompareOp> DEPTH_COMPARE =
      setting("depthCompareOp", CompareOp.ALWAYS);
  public static final Setting<Boolean> BOUNDS_TEST = setting("depthBoundsTestEnable", false);
  public static final Setting<Float> BOUNDS_MIN = setting("minDepthBounds", 0f);
  public static final Setting<Float> BOUNDS_MAX = setting("maxDepthBounds", 0f);
  public static final Setting<Boolean> BIAS = setting("depthBiasEnable", false);
  public static final Setting<Float> BIAS_CONSTANT = setting("depthBiasConstantFactor", 0f);
  public static final Setting<Float> BIAS_CLAMP = setting("depthBiasClamp", 0f);
  public static final Setting<Float> BIAS_SLOPE = setting("depthBiasSlopeFactor", 0f);
  public static final Setting<Boolean> STENCIL_TEST = setting("stencilTestEnable", false);
  public static final Face FRONT = new Face("front.");
  public static final Face BACK = new Face("back.");
  public static final Setting<Boolean> BLEND = setting("blendEnable", false);
  public static final Equation COLOR = new Equation("Color");
  public static final Equation ALPHA = new Equation("Alpha");
  public static final Setting<Integer> WRITE_MASK = setting("colorWriteMask", 15);
  public static final Setting<Rasterization.PolygonMode> POLYGON_MODE =
      setting("polygonMode", Rasterization.PolygonMode.FILL);
  public static final Setting<Rasterization.CullMode> CULL_MODE =
      setting("cullMode", Rasterization.CullMode.NONE);
  public static final Setting<Integer> PATCH_POINTS = setting("patchControlPoints", 3);
  private static final Setting<Rasterization.FrontFace> FRONT_FACE =
      setting("frontFace", Rasterization.FrontFace.COUNTER_CLOCKWISE);
  private static final Setting<Float> LINE_WIDTH = setting("lineWidth", 1f);
  private static final Setting<Boolean> DISCARD = setting("rasterizerDiscardEnable", false);
  private static final Setting<Boolean> RESTART = setting("primitiveRestartEnable", false);
  private static final Setting<Boolean> LOGIC = setting("logicOpEnable", false);
  private static final Setting<LogicOp> LOGIC_OP = setting("logicOp", LogicOp.CLEAR);

  private final Map<Setting<?>, Object> values = new HashMap<>();
  private List<Viewport> viewports = List.of();

  /** One field of Vulkan's state, under Vulkan's name. */
  public record Setting<T>(String name, Class<? extends T> type, T initial) {}

  /** The stencil settings for primitives that face one way. */
  public record Face(
      Setting<StencilState.Action> fail,
      Setting<StencilState.Action> pass,
      Setting<StencilState.Action> depthFail,
      Setting<CompareOp> compare,
      Setting<Integer> compareMask,
      Setting<Integer> writeMask,
      Setting<Integer> reference) {
    private Face(String side) {
      this(
          setting(side + "failOp", StencilState.Action.KEEP),
          setting(side + "passOp", StencilState.Action.KEEP),
          setting(side + "depthFailOp", StencilState.Action.KEEP),
          setting(side + "compareOp", CompareOp.ALWAYS),
          setting(side + "compareMask", 0xff),
          setting(side + "writeMask", 0xff),
          setting(side + "reference", 0));
    }
  }

  /** The blend settings for the colour, or for alpha. */
  public record Equation(
      Setting<Blend.Factor> source,
      Setting<Blend.Factor> destination,
      Setting<Blend.Operator> operator) {
    private Equation(String part) {
      this(
          setting("src" + part + "BlendFactor", Blend.Factor.ONE),
          setting("dst" + part + "BlendFactor", Blend.Factor.ZERO),
          setting(part.toLowerCase(Locale.ROOT) + "BlendOp", Blend.Operator.ADD));
    }
  }

  @SuppressWarnings("unchecked") // An object's class is that of a T.
  private static <T> Setting<T> setting(String name, T initial) {
    Setting<T> setting = new Setting<>(name, (Class<? extends T>) initial.getClass(), initial);
    SETTINGS.put(name, setting);
    return setting;
  }

  /** Every setting. */
  public static Collection<Setting<?>> settings() {
    return Collections.unmodifiableCollection(SETTINGS.values());
  }

  /** Changes a setting to a value of its type. */
  public void set(Setting<?> setting, Object value) {
    values.put(setting, setting.type().cast(value));
  }

  private <T> T get(Setting<T> setting) {
    return setting.type().cast(values.getOrDefault(setting, setting.initial()));
  }

  public void setViewport(Viewport viewport) {
    viewports = List.of(viewport);
  }

  FixedState copy() {
    FixedState copy = new FixedState();
    copy.values.putAll(values);
    copy.viewports = viewports;
    return copy;
  }

  /** The state as the rasterizer takes it, but for the vertices and their topology. */
  public PipelineState.Builder toBuilder(boolean unrestrictedDepth) {
    DepthState.Bias bias =
        get(BIAS)
            ? new DepthState.Bias(get(BIAS_CONSTANT), get(BIAS_CLAMP), get(BIAS_SLOPE))
            : DepthState.Bias.NONE;
    DepthState.Bounds bounds =
        get(BOUNDS_TEST) ? new DepthState.Bounds(get(BOUNDS_MIN), get(BOUNDS_MAX)) : null;
    Blend blend =
        get(BLEND)
            ? new Blend(equation(COLOR), equation(ALPHA), get(WRITE_MASK))
            : Blend.OFF.withWriteMask(get(WRITE_MASK));
    return PipelineState.builder()
        .primitiveRestart(get(RESTART))
        .patchControlPoints(get(PATCH_POINTS))
        .viewports(viewports.toArray(new Viewport[0]))
        .rasterization(
            new Rasterization(
                get(POLYGON_MODE), get(CULL_MODE), get(FRONT_FACE), get(LINE_WIDTH), get(DISCARD)))
        .depth(
            new DepthState(
                get(DEPTH_TEST),
                get(DEPTH_WRITE),
                get(DEPTH_COMPARE),
                get(DEPTH_CLAMP),
                bias,
                bounds,
                unrestrictedDepth))
        .stencil(get(STENCIL_TEST) ? new StencilState(face(FRONT), face(BACK)) : StencilState.OFF)
        .blends(blend)
        .logicOp(get(LOGIC) ? get(LOGIC_OP) : null);
  }

  private Blend.Equation equation(Equation part) {
    return new Blend.Equation(get(part.source()), get(part.destination()), get(part.operator()));
  }

  private StencilState.Face face(Face face) {
    return new StencilState.Face(
        get(face.fail()),
        get(face.pass()),
        get(face.depthFail()),
        get(face.compare()),
        get(face.compareMask()) & 0xff,
        get(face.writeMask()) & 0xff,
        get(face.reference()) & 0xff);
  }
}
