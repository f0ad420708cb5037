package dev.spirvana.internal.io;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.internal.values.Assignment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The inputs JSON: one object of values by name or path. See {@code docs/inputs.md}. */
public final class InputsFile {
  public static final String DISCARDED = "$discarded";
  public static final String PRINTED = "$printed";
  public static final String PRIMITIVES = "$primitives";
  private static final String VERSION = "$version";
  private static final Set<String> NO_INPUTS =
      Set.of(VERSION, "$schema", "$comment", DISCARDED, PRINTED, PRIMITIVES);

  private InputsFile() {}

  private record Member(Json json, String key) implements Assignment.Origin {
    @Override
    public String place(List<Object> steps) {
      return json.place(Stream.concat(Stream.of(key), steps.stream()).toList());
    }
  }

  /** The values in a file, with the paths of pictures starting from its directory. */
  public static List<Assignment> read(Path file) {
    return read(new Json(file.toString(), WholeFiles.read(file), file.resolveSibling("")));
  }

  public static List<Assignment> read(Json json) {
    if (!(json.read() instanceof Map<?, ?> members)) {
      throw new InvalidInputException(
          json.place(List.of())
              + ": expected an object of values by name, such as {\"time\": 1.5}");
    }
    Object version = members.get(VERSION);
    if (version != null && !version.equals(1)) {
      throw new UnsupportedFeatureException(
          json.place(List.of(VERSION))
              + ": this Spirvana reads version 1 of the inputs format, not "
              + JsonWriter.oneLine(version));
    }
    List<Assignment> assignments = new ArrayList<>();
    for (Map.Entry<?, ?> member : members.entrySet()) {
      String key = member.getKey().toString();
      if (!NO_INPUTS.contains(key)) {
        assignments.add(new Assignment(key, member.getValue(), new Member(json, key)));
      }
    }
    return assignments;
  }

  public static String write(Map<String, Object> values) {
    Map<String, Object> members = new LinkedHashMap<>(Map.of(VERSION, 1));
    members.putAll(values);
    return JsonWriter.indented(members);
  }
}
