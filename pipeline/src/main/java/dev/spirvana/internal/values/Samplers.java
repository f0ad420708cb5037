package dev.spirvana.internal.values;

import dev.spirvana.resource.CompareOp;
import dev.spirvana.resource.Descriptor;
import dev.spirvana.resource.Sampler;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;

/** Samplers as plain data. */
final class Samplers {
  private static final List<String> KEYS =
      List.of(
          "filter",
          "magFilter",
          "minFilter",
          "mipmapMode",
          "address",
          "addressU",
          "addressV",
          "addressW",
          "lodBias",
          "minLod",
          "maxLod",
          "maxAnisotropy",
          "compare",
          "border",
          "normalized");

  private final Map<?, ?> fields;
  private final Trail trail;

  private Samplers(Map<?, ?> fields, Trail trail) {
    this.fields = fields;
    this.trail = trail;
  }

  /** A sampler that is like {@code base} in all that the value leaves out. */
  static Sampler read(Object value, Sampler base, Trail trail) {
    if (value instanceof Sampler sampler) {
      return sampler;
    } else if (value instanceof Descriptor.Texture texture) {
      return texture.sampler();
    }
    return new Samplers(
            trail.object(value, "a sampler, such as {\"filter\": \"nearest\"}", KEYS), trail)
        .over(base);
  }

  private Sampler over(Sampler base) {
    Sampler.Filter mag = choice("magFilter", choice("filter", base.magFilter()));
    Sampler.Filter min = choice("minFilter", choice("filter", base.minFilter()));
    Sampler.Filter mipmap = choice("mipmapMode", choice("filter", base.mipmapMode()));
    Sampler.AddressMode u = choice("addressU", choice("address", base.addressU()));
    Sampler.AddressMode v = choice("addressV", choice("address", base.addressV()));
    Sampler.AddressMode w = choice("addressW", choice("address", base.addressW()));
    float bias = field("lodBias", (double) base.lodBias(), Scalars::real).floatValue();
    float minLod = field("minLod", (double) base.minLod(), Scalars::real).floatValue();
    float maxLod = field("maxLod", (double) base.maxLod(), Scalars::real).floatValue();
    int anisotropy = field("maxAnisotropy", base.maxAnisotropy(), Scalars::integer);
    CompareOp compare = choice("compare", base.compare());
    Sampler.Border border = choice("border", base.border());
    boolean normalized = field("normalized", base.normalized(), Scalars::truth);
    return trail.within(() ->
        new Sampler(
            mag,
            min,
            mipmap,
            u,
            v,
            w,
            bias,
            minLod,
            maxLod,
            anisotropy,
            compare,
            border,
            normalized));
  }

  private <T> T field(String key, T otherwise, BiFunction<Object, Trail, T> reader) {
    Object value = fields.get(key);
    return value == null ? otherwise : reader.apply(value, trail.to(key));
  }

  private <E extends Enum<E>> E choice(String key, E otherwise) {
    Object value = fields.get(key);
    if (value == null) {
      return otherwise;
    }
    E[] constants = otherwise.getDeclaringClass().getEnumConstants();
    for (E constant : constants) {
      if (constant.name().equalsIgnoreCase(value.toString())) {
        return constant;
      }
    }
    throw trail
        .to(key)
        .expected("one of " + Arrays.toString(constants).toLowerCase(Locale.ROOT), value);
  }

  /** The fields in which a sampler differs from the linear one; always its filters. */
  static Map<String, Object> write(Sampler sampler) {
    Map<String, Object> fields = fields(sampler);
    fields(Sampler.LINEAR).forEach(fields::remove);
    Map<String, Object> all = new LinkedHashMap<>(Map.of("filter", "linear"));
    all.putAll(fields);
    return all;
  }

  private static Map<String, Object> fields(Sampler sampler) {
    Map<String, Object> fields = new LinkedHashMap<>();
    Plain.components(sampler)
        .forEach((key, value) ->
            fields.put(
                key,
                value instanceof Enum<?> constant
                    ? constant.name().toLowerCase(Locale.ROOT)
                    : Plain.of(value)));
    return fields;
  }
}
