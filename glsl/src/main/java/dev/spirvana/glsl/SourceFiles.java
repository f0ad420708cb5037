package dev.spirvana.glsl;

import dev.spirvana.source.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The files of one compilation. shaderc knows them only by aliases, because it puts file names into
 * {@code #line} directives without escaping them.
 */
final class SourceFiles {
  private static final String ALIAS_PREFIX = "spirvana_file";
  private static final Pattern ALIAS = Pattern.compile(ALIAS_PREFIX + "(\\d{1,9})");

  private final List<String> names = new ArrayList<>();
  private final Map<String, Source> sources = new LinkedHashMap<>();

  void add(Source source) {
    sources.putIfAbsent(source.name(), source);
  }

  List<Source> all() {
    return List.copyOf(sources.values());
  }

  Optional<Source> named(String name) {
    return Optional.ofNullable(sources.get(name));
  }

  String alias(String name) {
    if (!names.contains(name)) {
      names.add(name);
    }
    return ALIAS_PREFIX + names.indexOf(name);
  }

  /** Puts the user's file names and identifiers back into text from shaderc. */
  String restore(String text) {
    return ALIAS
        .matcher(text.replace(Names.RENAMED, ""))
        .replaceAll(alias -> {
          int index = Integer.parseInt(alias.group(1));
          return Matcher.quoteReplacement(index < names.size() ? names.get(index) : alias.group());
        });
  }
}
