package dev.spirvana.conformance.internal.parse;

import dev.spirvana.conformance.internal.script.FixedState;
import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.raster.Blend;
import dev.spirvana.raster.LogicOp;
import dev.spirvana.raster.PipelineState;
import dev.spirvana.raster.Rasterization;
import dev.spirvana.raster.Rasterization.CullMode;
import dev.spirvana.raster.StencilState;
import dev.spirvana.raster.Viewport;
import dev.spirvana.resource.CompareOp;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads fixed-function state: AmberScript's blocks, and VkScript's one setting on each line. */
final class StateParser {
  private static final Map<Class<?>, String> PREFIXES =
      Map.ofEntries(
          Map.entry(CompareOp.class, "VK_COMPARE_OP_"),
          Map.entry(StencilState.Action.class, "VK_STENCIL_OP_"),
          Map.entry(Blend.Factor.class, "VK_BLEND_FACTOR_"),
          Map.entry(Blend.Operator.class, "VK_BLEND_OP_"),
          Map.entry(LogicOp.class, "VK_LOGIC_OP_"),
          Map.entry(Rasterization.PolygonMode.class, "VK_POLYGON_MODE_"),
          Map.entry(Rasterization.FrontFace.class, "VK_FRONT_FACE_"));
  private static final Map<String, Integer> COMPONENT_BITS =
      Map.ofEntries(
          Map.entry("VK_COLOR_COMPONENT_R_BIT", 1),
          Map.entry("VK_COLOR_COMPONENT_G_BIT", 2),
          Map.entry("VK_COLOR_COMPONENT_B_BIT", 4),
          Map.entry("VK_COLOR_COMPONENT_A_BIT", 8));
  private static final Map<String, Integer> CULL_BITS =
      Map.ofEntries(
          Map.entry("VK_CULL_MODE_NONE", 0),
          Map.entry("VK_CULL_MODE_FRONT_BIT", 1),
          Map.entry("VK_CULL_MODE_BACK_BIT", 2),
          Map.entry("VK_CULL_MODE_FRONT_AND_BACK", 3));
  private static final Map<String, Boolean> SWITCHES =
      Map.of("on", true, "off", false, "true", true, "false", false, "1", true, "0", false);
  private static final List<CullMode> CULL_MODES =
      List.of(CullMode.NONE, CullMode.FRONT, CullMode.BACK, CullMode.FRONT_AND_BACK);
  private static final Pattern ADVANCED_BLEND =
      Pattern.compile(
          "vk_blend_op_\\w+_ext|zero|multiply|screen|overlay|darken|lighten|difference|exclusion|xor|contrast|red|green|blue|(src|dst|color|hard|soft|invert|linear|vivid|pin|hsl|plus|minus)\\w*",
          Pattern.CASE_INSENSITIVE);

  private final Tokens tokens;
  private final FixedState state;

  StateParser(Tokens tokens, FixedState state) {
    this.tokens = tokens;
    this.state = state;
  }

  static boolean onOrOff(Tokens tokens) {
    return tokens.choose("a switch", SWITCHES);
  }

  /** AmberScript's keywords, each with what reads the rest of its statement. */
  Map<String, Runnable> statements() {
    return Map.ofEntries(
        Map.entry("VIEWPORT", this::viewport),
        Map.entry("DEPTH", this::depth),
        Map.entry("STENCIL", this::stencil),
        Map.entry("BLEND", this::blend),
        Map.entry("POLYGON_MODE", reader(FixedState.POLYGON_MODE)),
        Map.entry("PATCH_CONTROL_POINTS", this::patchPoints));
  }

  /** VkScript's keywords, likewise. */
  Map<String, Runnable> properties() {
    Map<String, Runnable> all = new HashMap<>();
    FixedState.settings().forEach(setting -> all.put(setting.name(), reader(setting)));
    all.put("colorWriteMask", () -> state.set(FixedState.WRITE_MASK, mask(COMPONENT_BITS)));
    all.put("cullMode", () -> state.set(FixedState.CULL_MODE, CULL_MODES.get(mask(CULL_BITS) & 3)));
    // Every draw names its own topology.
    all.put("topology", () -> Runs.topology(tokens));
    all.put(
        "patch",
        () -> {
          tokens.expect("parameter");
          tokens.expect("vertices");
          patchPoints();
        });
    return all;
  }

  private Runnable reader(FixedState.Setting<?> setting) {
    return () -> state.set(setting, value(setting.initial()));
  }

  private Runnable reader(
      List<FixedState.Face> faces, Function<FixedState.Face, FixedState.Setting<?>> setting) {
    return () -> {
      Object value = value(setting.apply(faces.get(0)).initial());
      faces.forEach(face -> state.set(setting.apply(face), value));
    };
  }

  /** Takes a value of the same type as an example. */
  private Object value(Object example) {
    if (example instanceof Enum<?> constant) {
      return constant(constant);
    } else if (example instanceof Boolean) {
      return new Tokens(tokens.word("a switch").toLowerCase(Locale.ROOT))
          .choose("a switch", SWITCHES);
    }
    return example instanceof Float
        ? (Object) (float) tokens.real("a number")
        : (Object) tokens.bits("a whole number");
  }

  private Object constant(Enum<?> example) {
    if (example instanceof Blend.Operator) {
      if (ADVANCED_BLEND.matcher(tokens.peek()).matches()) {
        throw new UnsupportedFeatureException(
            "the advanced blend operation " + Tokens.quote(tokens.peek()) + " is not supported");
      } else if (tokens.peek().endsWith("substract")) {
        // Amber's own spelling.
        return tokens.choose(
            "an operation",
            Map.ofEntries(
                Map.entry("substract", Blend.Operator.SUBTRACT),
                Map.entry("reverse_substract", Blend.Operator.REVERSE_SUBTRACT)));
      }
    }
    return tokens.constant(
        "a value",
        example.getDeclaringClass(),
        PREFIXES.getOrDefault(example.getDeclaringClass(), ""));
  }

  /** Takes the rest of the line: names of bits, or numbers, joined by {@code |}. */
  private int mask(Map<String, Integer> bits) {
    int mask = 0;
    do {
      Tokens parts = new Tokens(tokens.word("a mask").replace('|', ' '));
      while (!parts.atEndOfLine()) {
        mask |= parts.atNumber() ? parts.integer("a mask", 0, 15) : parts.choose("a bit", bits);
      }
    } while (!tokens.atEndOfLine());
    return mask;
  }

  private void patchPoints() {
    state.set(
        FixedState.PATCH_POINTS,
        tokens.integer("the number of control points", 1, PipelineState.MAX_PATCH_CONTROL_POINTS));
  }

  private void viewport() {
    float x = (float) tokens.real("x");
    float y = (float) tokens.real("y");
    tokens.expect("SIZE");
    float width = (float) tokens.real("the width");
    float height = (float) tokens.real("the height");
    float[] depths = {0, 1};
    while (!tokens.atEndOfLine()) {
      depths[tokens.choose("an option", Map.of("MIN_DEPTH", 0, "MAX_DEPTH", 1))] =
          (float) tokens.real("a depth");
    }
    state.setViewport(new Viewport(x, y, width, height, depths[0], depths[1]));
  }

  private void block(String name, Map<String, Runnable> options) {
    while (tokens.inBlock(name)) {
      tokens.choose("END or an option", options).run();
    }
  }

  private void labelled(String label, FixedState.Setting<Float> setting) {
    tokens.expect(label);
    reader(setting).run();
  }

  private void depth() {
    block(
        "DEPTH",
        Map.ofEntries(
            Map.entry("TEST", reader(FixedState.DEPTH_TEST)),
            Map.entry("WRITE", reader(FixedState.DEPTH_WRITE)),
            Map.entry("CLAMP", reader(FixedState.DEPTH_CLAMP)),
            Map.entry("COMPARE_OP", reader(FixedState.DEPTH_COMPARE)),
            Map.entry("BOUNDS", this::bounds),
            Map.entry("BIAS", this::bias)));
  }

  /** As in Amber, this does not turn the test on. */
  private void bounds() {
    labelled("min", FixedState.BOUNDS_MIN);
    labelled("max", FixedState.BOUNDS_MAX);
  }

  private void bias() {
    state.set(FixedState.BIAS, true);
    labelled("constant", FixedState.BIAS_CONSTANT);
    labelled("clamp", FixedState.BIAS_CLAMP);
    labelled("slope", FixedState.BIAS_SLOPE);
  }

  private void stencil() {
    List<FixedState.Face> faces =
        tokens.choose(
            "a face",
            Map.ofEntries(
                Map.entry("front", List.of(FixedState.FRONT)),
                Map.entry("back", List.of(FixedState.BACK)),
                Map.entry("front_and_back", List.of(FixedState.FRONT, FixedState.BACK))));
    block(
        "STENCIL",
        Map.ofEntries(
            Map.entry("TEST", reader(FixedState.STENCIL_TEST)),
            Map.entry("FAIL_OP", reader(faces, FixedState.Face::fail)),
            Map.entry("PASS_OP", reader(faces, FixedState.Face::pass)),
            Map.entry("DEPTH_FAIL_OP", reader(faces, FixedState.Face::depthFail)),
            Map.entry("COMPARE_OP", reader(faces, FixedState.Face::compare)),
            Map.entry("COMPARE_MASK", reader(faces, FixedState.Face::compareMask)),
            Map.entry("WRITE_MASK", reader(faces, FixedState.Face::writeMask)),
            Map.entry("REFERENCE", reader(faces, FixedState.Face::reference))));
  }

  private void blend() {
    state.set(FixedState.BLEND, true);
    Map<String, Runnable> options = new HashMap<>();
    Map.of("COLOR", FixedState.COLOR, "ALPHA", FixedState.ALPHA)
        .forEach((part, equation) -> {
          options.put("SRC_" + part + "_FACTOR", reader(equation.source()));
          options.put("DST_" + part + "_FACTOR", reader(equation.destination()));
          options.put(part + "_OP", reader(equation.operator()));
        });
    block("BLEND", options);
  }
}
