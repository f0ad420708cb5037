package dev.spirvana.model;

/**
 * A constant that the caller may set when loading a module.
 *
 * @param name empty if the module has none
 * @param bits its value in the loaded module
 */
public record SpecConstant(int specId, String name, Type.Scalar type, long bits) {}
