package dev.spirvana.internal.io;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.internal.values.Plain;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/**
 * A JSON text, read as {@link Plain} data. It may have comments, trailing commas, and bare NaN and
 * Infinity.
 */
public final class Json {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(256)
                  .maxStringLength(WholeFiles.MAX_BYTES)
                  .build())
          .build();

  private final String name;
  private final byte[] content;
  private final Path directory;

  /** The strings under a key {@code file} become paths from {@code directory}. */
  public Json(String name, byte[] content, Path directory) {
    this.name = name;
    this.content = content;
    this.directory = directory;
  }

  public Object read() {
    return Heap.fit(() -> name, this::parse);
  }

  private Object parse() {
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), content)) {
      if (parser.nextToken() == null) {
        throw new InvalidInputException(name + ": expected JSON, but there is nothing");
      }
      Object value = value(parser, false);
      if (parser.nextToken() != null) {
        throw new InvalidInputException(
            place(parser.currentTokenLocation()) + ": there is more after the end of the JSON");
      }
      return value;
    } catch (JacksonException e) {
      // Jackson goes on to describe its own settings.
      String cause =
          e.getOriginalMessage()
              .split("\\n| \\(start marker| \\(for \\w+ starting|, from `", -1)[0];
      throw new InvalidInputException(place(e.getLocation()) + ": this is not JSON: " + cause, e);
    } catch (InvalidPathException e) {
      throw new InvalidInputException(name + ": " + e.getMessage(), e);
    }
  }

  private Object value(JsonParser parser, boolean file) {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, Object> members = new LinkedHashMap<>();
        for (String key = parser.nextName(); key != null; key = parser.nextName()) {
          parser.nextToken();
          members.put(key, value(parser, key.equals("file")));
        }
        yield members;
      }
      case START_ARRAY -> {
        List<Object> elements = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          elements.add(value(parser, file));
        }
        yield elements;
      }
      case VALUE_STRING ->
          file && !parser.getString().matches("NaN|-?Infinity")
              ? directory.resolve(parser.getString())
              : parser.getString();
      case VALUE_NUMBER_INT -> parser.getNumberValue();
      case VALUE_NUMBER_FLOAT -> real(parser);
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      default -> Plain.NULL;
    };
  }

  private double real(JsonParser parser) {
    double value = parser.getDoubleValue();
    if (Double.isInfinite(value)
        && Character.isDigit(parser.getString().charAt(parser.getStringLength() - 1))) {
      throw new InvalidInputException(
          place(parser.currentTokenLocation())
              + ": "
              + parser.getString()
              + " is too large; for infinity, write \"Infinity\"");
    }
    return value;
  }

  /** The file and line of the value that keys and indices lead to, or as near as they get. */
  public String place(List<Object> steps) {
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), content)) {
      parser.nextToken();
      TokenStreamLocation nearest = parser.currentTokenLocation();
      for (int i = 0; i < steps.size() && enter(parser, steps.get(i)); i++) {
        nearest = parser.currentTokenLocation();
      }
      return place(nearest);
    } catch (JacksonException _) {
      return name;
    }
  }

  private static boolean enter(JsonParser parser, Object step) {
    if (!parser.currentToken().isStructStart()) {
      return false;
    }
    for (int index = 0; !parser.nextValue().isStructEnd(); index++) {
      if (step.equals(step instanceof Integer ? (Object) index : parser.currentName())) {
        return true;
      }
      parser.skipChildren();
    }
    return false;
  }

  private String place(@Nullable TokenStreamLocation location) {
    return location == null ? name : name + ":" + location.getLineNr();
  }
}
