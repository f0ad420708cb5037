package dev.spirvana.raster;

import dev.spirvana.model.EntryPoint;
import dev.spirvana.program.Bindings;

/** One shader of a pipeline, with its resources. The contents of those may change between draws. */
public record ShaderStage(EntryPoint entry, Bindings bindings) {}
