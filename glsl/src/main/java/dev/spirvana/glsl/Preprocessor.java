package dev.spirvana.glsl;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.source.CompileOptions;
import dev.spirvana.source.Language;
import dev.spirvana.source.Source;
import dev.spirvana.source.Stage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** One run of shaderc's preprocessor, with the engines' own ways to include a file. */
final class Preprocessor implements NativeCompiler.Includer {
  /** Marks a path as imported: included once, and sought in the directories above too. */
  private static final String IMPORT = "spirvana-import:";

  /** jMonkeyEngine's and Minecraft's include directives. */
  private static final Pattern IMPORT_DIRECTIVE =
      Pattern.compile("(?m)^[ \\t]*#[ \\t]*(?:moj_)?import[ \\t]*[\"<](?:\\w+:)?([^\">\\n]+)[\">]");

  private static final List<String> IMPORT_DIRECTORIES =
      List.of("", "../include/", "../", "../../", "../../../", "../../../../");
  private static final Pattern ONCE = Pattern.compile("(?m)^[ \\t]*#[ \\t]*pragma[ \\t]+once\\b");

  /** Macros whose values shaderc takes from the version compiled, not the version declared. */
  private static final Pattern VERSION_MACRO =
      Pattern.compile(
          "\\b(?:__VERSION__|VULKAN|GL_ES|"
              + String.join("|", OpenGlRewriter.ES_EXTENSIONS)
              + ")\\b");

  /** What the preprocessor prints in place of a character that it does not know. */
  private static final String BAD_TOKEN = "<bad token>";

  /** shaderc builds a table of built-ins even to preprocess, and an old version's is small. */
  private static final String QUICK_HEADER = "#version 330\n";

  private static final String OWN_MACRO = "SPIRVANA_";

  private final SourceFiles files;
  private final CompileOptions options;
  private final Language language;
  private final MacroGrowth growth = new MacroGrowth();
  private final Set<String> seen = new HashSet<>();
  private final List<String> chain = new ArrayList<>();
  private long length;
  private int includes;

  Preprocessor(SourceFiles files, CompileOptions options, Language language) {
    this.files = files;
    this.options = options;
    this.language = language;
  }

  /** The tokens of the source, with {@code #extension} and {@code #pragma} lines among them. */
  List<Token> run(Source source, Version version, Stage stage) {
    StringBuilder text =
        new StringBuilder(
            language.usesOpenGlConventions() ? QUICK_HEADER : header(language, version));
    if (language.usesOpenGlConventions()) {
      text.append("#define " + OWN_MACRO + "VERSION " + version.number() + "\n");
      if (version.es()) {
        text.append("#define " + OWN_MACRO + "GL_ES 1\n");
        OpenGlRewriter.ES_EXTENSIONS.forEach(
            name -> text.append("#define " + OWN_MACRO + name + " 1\n"));
      }
    }
    options.defines().forEach((name, value) -> text.append(define(name, value)));
    growth.add(text.toString(), "defines");
    String alias = files.alias(source.name());
    text.append("#line 1 \"").append(alias).append("\"\n").append(prepare(source)).append('\n');
    chain.add(source.name());

    String output =
        new NativeCompiler(files, language, stage, options)
            .preprocess(text.toString(), alias, this);
    output = output.replace(BAD_TOKEN, "@");
    Map<String, String> names = new HashMap<>();
    List<Token> tokens = new ArrayList<>();
    for (Token token : Tokens.scan(output, alias)) {
      if (!token.text().startsWith("#version")
          && !token.text().startsWith("#extension GL_GOOGLE_")) {
        tokens.add(
            new Token(
                token.text(), names.computeIfAbsent(token.file(), files::restore), token.line()));
      }
    }
    for (Token token : tokens) {
      if (token.is("@")) {
        throw new InvalidInputException(
            token.place()
                + ": a character that is no part of the language. Remove it, or put it in a comment");
      }
    }
    Limits.checkExpressions(tokens);
    return tokens;
  }

  /** The lines that open what shaderc is given. All of OpenGL's dialects compile as the newest. */
  static String header(Language language, Version version) {
    if (language == Language.HLSL) {
      return "";
    }
    boolean asDeclared = language == Language.VULKAN_GLSL && !version.isBefore(330, 310);
    return (asDeclared ? version.directive() : "#version 460") + "\n";
  }

  private String define(String name, String value) {
    if (!name.matches("[A-Za-z_]\\w*(\\([\\w, ]*\\))?")
        || value.contains("\n")
        || value.endsWith("\\")) {
      throw new InvalidInputException(
          "cannot define '" + name + "': a macro needs an identifier and a value of one line");
    }
    return withOwnMacros("#define " + name + " " + value + "\n");
  }

  @Override
  public Source include(String request, String includer, int depth) {
    chain.subList(Math.min(depth, chain.size()), chain.size()).clear();
    boolean imported = request.startsWith(IMPORT);
    String path = imported ? request.substring(IMPORT.length()) : request;
    Source source =
        (imported ? IMPORT_DIRECTORIES : List.of(""))
            .stream()
                .flatMap(
                    directory -> options.includes().resolve(directory + path, includer).stream())
                .findFirst()
                .orElseThrow(() ->
                    new InvalidInputException(
                        "cannot find the included file '"
                            + path
                            + "'. Put it beside this file, or on the include path"));
    Limits.INCLUDES.check(++includes, source.name(), 1);
    if (seen.contains(source.name()) && (imported || ONCE.matcher(source.text()).find())) {
      return new Source(source.name(), "\n");
    }
    // A cycle that include guards end is legal, so only the depth tells a real one.
    int repeat = chain.lastIndexOf(source.name());
    chain.add(source.name());
    if (repeat >= 0 && depth > Limits.INCLUDE_DEPTH.maximum()) {
      throw new InvalidInputException(
          "include cycle: "
              + String.join(" -> ", chain.subList(repeat, chain.size()))
              + ". Add include guards or #pragma once");
    }
    Limits.INCLUDE_DEPTH.check(depth, source.name(), 1);
    return new Source(source.name(), prepare(source) + "\n");
  }

  private String prepare(Source source) {
    length += source.text().length();
    if (length > Source.MAX_LENGTH) {
      throw Source.tooLong(source.name());
    }
    String text = Tokens.stripComments(source.text());
    text = Version.DIRECTIVE.matcher(text).replaceAll("");
    text = ONCE.matcher(text).replaceAll("");
    text = IMPORT_DIRECTIVE.matcher(text).replaceAll("#include \"" + IMPORT + "$1\"");
    files.add(source);
    if (seen.add(source.name())) {
      growth.add(text, source.name());
    }
    return withOwnMacros(text);
  }

  private String withOwnMacros(String text) {
    return language.usesOpenGlConventions()
        ? VERSION_MACRO
            .matcher(text)
            .replaceAll(macro -> OWN_MACRO + macro.group().replace("__", ""))
        : text;
  }

  /** Whether the result of preprocessing this file depends on the dialect. */
  static boolean testsDialect(Source source) {
    return VERSION_MACRO.matcher(source.text()).find();
  }
}
