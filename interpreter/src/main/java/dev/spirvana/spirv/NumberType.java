package dev.spirvana.spirv;

/** The scalar type of a literal, which decides its size and its spelling. */
record NumberType(Form form, int width) {
  static final NumberType WORD = new NumberType(Form.UNSIGNED, 32);
  static final NumberType FLOAT = new NumberType(Form.IEEE, 32);

  enum Form {
    UNSIGNED,
    SIGNED,
    IEEE,
    BFLOAT16,
    FLOAT8_E4M3,
    FLOAT8_E5M2
  }

  boolean isInteger() {
    return form == Form.UNSIGNED || form == Form.SIGNED;
  }

  int words() {
    return width > 32 ? 2 : 1;
  }
}
