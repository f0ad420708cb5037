package dev.spirvana.glsl;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.UnsupportedFeatureException;
import dev.spirvana.source.CompileOptions;
import dev.spirvana.source.CompiledSource;
import dev.spirvana.source.FunctionSignature;
import dev.spirvana.source.Language;
import dev.spirvana.source.Source;
import dev.spirvana.source.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** One source, preprocessed, with its language and stage settled. */
final class Compilation {
  private static final Pattern STAGE_MACRO = Pattern.compile("\\bGL_[A-Z_]+_SHADER\\b");

  private final Source source;
  private final CompileOptions options;
  private final Optional<Version> declaredVersion;
  private final SourceFiles files = new SourceFiles();
  private final Language language;
  private final Optional<Stage> stage;
  private final List<Token> tokens;

  Compilation(Source source, CompileOptions options) {
    if (source.text().length() > Source.MAX_LENGTH) {
      throw Source.tooLong(source.name());
    }
    this.source = source;
    this.options = options;
    String text = Tokens.stripComments(source.text());
    declaredVersion = Version.declaredIn(text, source.name());
    Version version = declaredVersion.orElse(Version.UNDECLARED);
    Optional<Stage> stated =
        Optional.ofNullable(options.stage()).or(() -> Detection.statedStage(source, text));
    Optional<Language> known =
        Optional.ofNullable(options.language())
            .or(() -> Optional.of(Language.HLSL).filter(hlsl -> Detection.isHlsl(source, text)));

    // Detection reads preprocessed tokens, and preprocessing can depend on what it finds.
    Language guess = known.orElse(Detection.usualDialect(version));
    List<Token> first =
        new Preprocessor(files, options, guess)
            .run(source, known.map(this::version).orElse(version), stated.orElse(Stage.FRAGMENT));
    language = known.orElseGet(() -> Detection.dialect(first, version));
    stage = stated.or(() -> Detection.impliedStage(source, first));
    boolean stale =
        (language != guess && files.all().stream().anyMatch(Preprocessor::testsDialect))
            || (stated.isEmpty() && STAGE_MACRO.matcher(text).find());
    tokens =
        stale
            ? new Preprocessor(files, options, language)
                .run(source, version(language), stage.orElse(Stage.FRAGMENT))
            : first;
  }

  private Version version(Language dialect) {
    return declaredVersion.orElse(
        dialect == Language.SHADERTOY ? Version.SHADERTOY : Version.UNDECLARED);
  }

  List<FunctionSignature> functions() {
    if (language == Language.HLSL) {
      throw new UnsupportedFeatureException(
          source.name()
              + ": calling HLSL functions by name is not supported. Call the function from an entry point");
    }
    return Declaration.split(tokens).stream().flatMap(d -> d.function().stream()).toList();
  }

  CompiledSource shader() {
    List<Token> program = new ArrayList<>(tokens);
    if (language == Language.SHADERTOY) {
      program.addAll(Shadertoy.entryPoint());
    }
    if (language != Language.HLSL && !options.entryPoint().equals("main")) {
      throw new InvalidInputException(
          source.name()
              + ": the entry point of GLSL is 'main', not '"
              + options.entryPoint()
              + "'. Call other functions by name instead");
    }
    if (!Tokens.words(program).contains(options.entryPoint())) {
      throw new InvalidInputException(
          source.name()
              + ": there is no function '"
              + options.entryPoint()
              + "'. "
              + (language == Language.HLSL
                  ? "Name the entry point with --entry"
                  : "Add one, or call a function by name"));
    }
    return compile(program, stage.orElseThrow(this::unknownStage));
  }

  CompiledSource call(FunctionSignature function) {
    if (!functions().contains(function)) {
      throw new InvalidInputException(source.name() + ": there is no function '" + function + "'");
    }
    return compile(CallWrapper.wrap(tokens, function), stage.orElse(Stage.FRAGMENT));
  }

  private InvalidInputException unknownStage() {
    return new InvalidInputException(
        source.name()
            + ": cannot tell which stage this is. Name the file .vert, .frag, .comp, .geom, .tesc or .tese, add #pragma shader_stage(fragment), or give the stage (--stage)");
  }

  private CompiledSource compile(List<Token> program, Stage chosen) {
    Map<String, Object> defaults = new LinkedHashMap<>();
    if (language == Language.SHADERTOY) {
      program = Shadertoy.declareUniforms(program, defaults);
    }
    if (language.usesOpenGlConventions()) {
      UniformInitializers initializers =
          new UniformInitializers(OpenGlRewriter.rewrite(program, version(language), chosen));
      program = initializers.tokens();
      if (!initializers.probes().isEmpty()) {
        List<Token> probed = new ArrayList<>(program);
        probed.addAll(initializers.probes());
        defaults.putAll(
            UniformInitializers.values(module(probed, chosen, options.withOptimize(false))));
      }
    }
    return new CompiledSource(
        module(program, chosen, options),
        chosen,
        options.entryPoint(),
        language,
        Collections.unmodifiableMap(defaults),
        files.all());
  }

  private int[] module(List<Token> program, Stage chosen, CompileOptions settings) {
    while (true) {
      try {
        return moduleAsWritten(program, chosen, settings);
      } catch (InvalidInputException failure) {
        List<Token> renamed = Redefinitions.rename(program, failure.getMessage());
        if (!language.usesOpenGlConventions() || renamed.equals(program)) {
          throw failure;
        }
        program = renamed;
      }
    }
  }

  private int[] moduleAsWritten(List<Token> program, Stage chosen, CompileOptions settings) {
    // The stage is settled, and shaderc would complain of a pragma that disagrees.
    List<Token> kept =
        program.stream()
            .filter(token -> !(token.isDirective() && token.text().contains("shader_stage")))
            .toList();
    String text = Preprocessor.header(language, version(language)) + Tokens.print(kept, files);
    int[] words =
        new NativeCompiler(files, language, chosen, settings)
            .compile(text, files.alias(source.name()));
    return ModuleRestorer.restore(words, files, language, program);
  }
}
