package dev.spirvana.conformance.internal.parse;

import dev.spirvana.resource.CompareOp;
import dev.spirvana.resource.Sampler;
import dev.spirvana.resource.Sampler.AddressMode;
import dev.spirvana.resource.Sampler.Border;
import dev.spirvana.resource.Sampler.Filter;
import java.util.HashMap;
import java.util.Map;

/** Reads the options of one {@code SAMPLER}. */
final class SamplerParser {
  private Filter mag = Filter.NEAREST;
  private Filter min = Filter.NEAREST;
  private final AddressMode[] modes = {AddressMode.REPEAT, AddressMode.REPEAT, AddressMode.REPEAT};
  private Border border = Border.TRANSPARENT_BLACK;
  private float minLod = 0;
  private float maxLod = 1;
  private boolean normalized = true;
  private CompareOp compare = CompareOp.NEVER;

  private SamplerParser() {}

  static Sampler parse(Tokens tokens) {
    return new SamplerParser().read(tokens);
  }

  /** Amber's manual spells one mode otherwise than Vulkan does. */
  private static AddressMode addressMode(Tokens tokens) {
    return tokens.accept("mirrored_clamp_to_edge")
        ? AddressMode.MIRROR_CLAMP_TO_EDGE
        : tokens.constant("an address mode", AddressMode.class, "");
  }

  private Sampler read(Tokens tokens) {
    Map<String, Runnable> options = new HashMap<>();
    options.put("MAG_FILTER", () -> mag = tokens.constant("a filter", Filter.class, ""));
    options.put("MIN_FILTER", () -> min = tokens.constant("a filter", Filter.class, ""));
    for (int i = 0; i < modes.length; i++) {
      int axis = i;
      options.put("ADDRESS_MODE_" + "UVW".charAt(axis), () -> modes[axis] = addressMode(tokens));
    }
    options.put(
        "BORDER_COLOR",
        () ->
            border =
                tokens.constant(
                    "a border colour",
                    Border.class,
                    tokens.peek().startsWith("int_") ? "INT_" : "FLOAT_"));
    options.put("MIN_LOD", () -> minLod = (float) tokens.real("a level"));
    options.put("MAX_LOD", () -> maxLod = (float) tokens.real("a level"));
    options.put("NORMALIZED_COORDS", () -> normalized = true);
    options.put("UNNORMALIZED_COORDS", () -> normalized = false);
    // Whether a sample is compared is up to the instruction that takes it.
    options.put("COMPARE", () -> StateParser.onOrOff(tokens));
    options.put("COMPARE_OP", () -> compare = tokens.constant("a comparison", CompareOp.class, ""));
    while (!tokens.atEndOfLine()) {
      tokens.choose("an option", options).run();
    }
    return new Sampler(
        mag,
        min,
        Filter.NEAREST,
        modes[0],
        modes[1],
        modes[2],
        0,
        normalized ? minLod : 0,
        normalized ? maxLod : 0,
        1,
        compare,
        border,
        normalized);
  }
}
