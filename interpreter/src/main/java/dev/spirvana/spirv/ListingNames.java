package dev.spirvana.spirv;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.error.UnsupportedFeatureException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the grammar's row for a name as glslang spells it, which has varied over the years. */
final class ListingNames {
  /** What glslang prints for a value that it has no name for. */
  static final String UNNAMED = "Bad";

  /** An opcode is printed without its first two letters, even when it is {@link #UNNAMED}. */
  private static final String UNNAMED_OPCODE = "d";

  private static final List<String> VENDORS = List.of("KHR", "EXT", "NV", "INTEL", "AMD");

  private static final Map<String, String> IRREGULAR =
      Map.of(
          "ASignedComponents", "MatrixASignedComponents",
          "BSignedComponents", "MatrixBSignedComponents",
          "CSignedComponents", "MatrixCSignedComponents",
          "ResultSignedComponents", "MatrixResultSignedComponents",
          "HitLLSSRadii", "HitLSSRadii",
          "HitObjectGetFrontFace", "HitObjectGetHitKind",
          "HitObjectReorderExecute", "HitObjectReorderExecuteShader");

  private ListingNames() {}

  static Row get(Table table, String name) {
    Row row = find(table, name);
    if (row != null) {
      return row;
    }
    String what = table.name().equals("Op") ? "instruction" : table.name();
    if (name.equals(UNNAMED) || name.equals(UNNAMED_OPCODE)) {
      throw new UnsupportedFeatureException(
          "glslang had no name for this " + what + "; use the binary module instead");
    }
    if (table.name().equals("Capability")) {
      throw new UnsupportedFeatureException("capability " + Text.quote(name) + " is not supported");
    }
    throw new InvalidInputException("unknown " + what + " " + Text.quote(name));
  }

  /**
   * Allows for the kind as a prefix, and for a vendor suffix that was added, dropped or changed.
   */
  static @Nullable Row find(Table table, String name) {
    Row row = table.find(name);
    if (row != null) {
      return row;
    }
    String stem = name.startsWith(table.name()) ? name.substring(table.name().length()) : name;
    row = table.find(stem);
    for (String vendor : VENDORS) {
      if (stem.endsWith(vendor)) {
        stem = stem.substring(0, stem.length() - vendor.length());
      }
    }
    stem = IRREGULAR.getOrDefault(stem, stem);
    for (int i = 0; row == null && i <= VENDORS.size(); i++) {
      row = table.find(i == 0 ? stem : stem + VENDORS.get(i - 1));
    }
    return row;
  }
}
