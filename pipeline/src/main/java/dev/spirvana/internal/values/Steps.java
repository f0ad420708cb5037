package dev.spirvana.internal.values;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The members and indices after a name, as in {@code [2].color}: each a String or an Integer. */
public final class Steps {
  private static final Pattern STEP = Pattern.compile("\\.([^.\\[\\]]+)|\\[(\\d{1,9})]");

  private Steps() {}

  public static List<Object> parse(String text) {
    List<Object> steps = new ArrayList<>();
    Matcher step = STEP.matcher(text);
    for (int at = 0; at < text.length(); at = step.end()) {
      if (!step.region(at, text.length()).lookingAt()) {
        throw new InvalidInputException(
            "expected .member or [index] at '" + text.substring(at) + "'");
      }
      steps.add(step.group(1) != null ? step.group(1) : Integer.valueOf(step.group(2)));
    }
    return steps;
  }

  public static String format(List<Object> steps) {
    StringBuilder text = new StringBuilder();
    for (Object step : steps) {
      text.append(step instanceof Integer ? "[" + step + "]" : "." + step);
    }
    return text.toString();
  }

  /** The index that a step stands for in a list, where x and r are 0; negative if none. */
  public static int index(Object step) {
    if (step instanceof Integer index) {
      return index;
    }
    String name = step.toString();
    return name.length() == 1 ? Math.max("xyzw".indexOf(name), "rgba".indexOf(name)) : -1;
  }

  /**
   * The names of a struct's members. One with no name of its own goes by its position, as {@code
   * _0}.
   */
  public static List<String> members(Type.Struct struct) {
    List<String> names = new ArrayList<>();
    for (Type.Member member : struct.members()) {
      names.add(
          member.name().isEmpty() || names.contains(member.name())
              ? "_" + names.size()
              : member.name());
    }
    return names;
  }

  /** The child of a type that a step leads to. */
  static int child(Type type, Object step) {
    if (type instanceof Type.Struct struct && step instanceof String name) {
      List<String> members = members(struct);
      if (!members.contains(name)) {
        throw new InvalidInputException(
            struct + " has no member '" + name + "'. " + Suggestion.among(members, name));
      }
      return members.indexOf(name);
    }
    int index = step instanceof Integer || type instanceof Type.Vector ? index(step) : -1;
    if (index < 0 || index >= (isRuntimeArray(type) ? Datum.MAX_GROWTH : type.length())) {
      throw new InvalidInputException(type + " has no " + format(List.of(step)));
    }
    return index;
  }

  static boolean isRuntimeArray(Type type) {
    return type instanceof Type.Array && type.length() == 0;
  }
}
