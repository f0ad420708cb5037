package dev.spirvana.raster.internal;

import dev.spirvana.device.Device;
import dev.spirvana.device.Prepared;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.program.Executable;
import dev.spirvana.program.Harness;
import dev.spirvana.program.Linkage;
import dev.spirvana.program.Program;
import dev.spirvana.raster.ShaderStage;
import java.util.function.Consumer;

/** A shader with its resources and its harness, ready to run on a device. */
record Linked(Program program, Linkage linkage, Prepared prepared, Consumer<String> messages) {
  static Linked of(Device device, ShaderStage stage, Harness harness, Consumer<String> messages) {
    return of(
        device, stage.entry(), new Linkage(stage.entry(), stage.bindings()), harness, messages);
  }

  static Linked of(
      Device device,
      EntryPoint entry,
      Linkage linkage,
      Harness harness,
      Consumer<String> messages) {
    Program program = new Program(entry, linkage.signature(), harness);
    return new Linked(program, linkage, device.prepare(program), messages);
  }

  Prepared.Lease lease() {
    return prepared.lease(linkage, messages);
  }

  Executable executable() {
    return prepared.executable();
  }
}
