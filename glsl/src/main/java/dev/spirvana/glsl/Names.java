package dev.spirvana.glsl;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The words that newer GLSL took for itself, and the renaming that frees them again. */
final class Names {
  /** Prefixes a name that shaderc would refuse; it is removed from all that shaderc returns. */
  static final String RENAMED = "spirvana_renamed_";

  private static final int NEVER = Integer.MAX_VALUE;

  /** Keywords and built-in functions, with the desktop and ES versions that brought them. */
  private record Reserved(int desktop, int es, Pattern words) {
    Reserved(int desktop, int es, String words) {
      this(desktop, es, Pattern.compile(words));
    }
  }

  private static final List<Reserved> RESERVED =
      List.of(
          new Reserved(120, 300, "centroid|transpose|outerProduct|mat[234]x[234]"),
          new Reserved(
              130,
              300,
              "flat|smooth|noperspective|uint|uvec[234]|common|partition|active|filter|superp|a?(sin|cos|tan)h|trunc|round|roundEven|modf|isnan|isinf|texture(Size|Proj|Lod|Grad|Offset)?|texelFetch"),
          new Reserved(140, 300, "inverse|layout"),
          new Reserved(150, 300, "determinant"),
          new Reserved(330, 300, "floatBitsToU?[iI]nt|u?intBitsToFloat"),
          new Reserved(
              400,
              310,
              "frexp|ldexp|bitCount|bitfield\\w+|find[LM]SB|textureGather|(un)?pack[SU]norm4x8"),
          new Reserved(400, 320, "sample|patch|precise|subroutine|fma"),
          new Reserved(
              420,
              310,
              "coherent|restrict|readonly|writeonly|resource|[iu]?image([123]D|Cube|Buffer)|image(Size|Load|Store)"),
          // Functions of extensions, which shaderc declares whether or not they are enabled.
          new Reserved(NEVER, NEVER, "(min|mid|max)3|(un)?pack(8|16|32|64)|average(Rounded)?"),
          new Reserved(430, 310, "buffer|shared"),
          new Reserved(
              NEVER,
              NEVER,
              "sampler|samplerShadow|[iu]?texture([123]D|Cube|Buffer)(Array|Rect|MS)?|[iu]?subpassInput(MS)?"));
  private static final Pattern OPAQUE =
      Pattern.compile(
          "[iu]?(64)?(sampler|image|texture|subpassInput)([123]D|Cube|Buffer|MS|Shadow|External|$).*|accelerationStructure.*");
  private static final Pattern VALUE_TYPE =
      Pattern.compile(
          "void|bool|u?int|float|double|[biud]?vec[234]|d?mat[234](x[234])?|struct|[iu]?(sampler|image)([123]D|Cube|Buffer|External)\\w*");

  private Names() {}

  static boolean isOpaqueType(String type) {
    return OPAQUE.matcher(type).matches();
  }

  /** The names that the source declares although a later version than its own reserves them. */
  static Set<String> clashes(List<Token> tokens, Version version) {
    Set<String> structs = new HashSet<>();
    Set<String> declared = new HashSet<>();
    for (int i = 1; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      Token before = tokens.get(i - 1);
      Token after = Token.at(tokens, i + 1);
      if (!token.isWord() || after.isWord()) {
        continue;
      }
      if (before.is("struct")) {
        structs.add(token.text());
      }
      boolean afterType =
          before.is("]")
              || structs.contains(before.text())
              || VALUE_TYPE.matcher(before.text()).matches();
      if (afterType || (before.is(",") && (after.is("=") || after.is(";") || after.is(",")))) {
        declared.add(token.text());
      }
    }
    declared.removeIf(name ->
        RESERVED.stream()
            .noneMatch(row ->
                version.isBefore(row.desktop(), row.es()) && row.words().matcher(name).matches()));
    return declared;
  }
}
