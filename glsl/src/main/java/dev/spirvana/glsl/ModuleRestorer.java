package dev.spirvana.glsl;

import dev.spirvana.source.Language;
import dev.spirvana.spirv.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Makes a module compiled from rewritten text speak of the user's names, files and text. */
final class ModuleRestorer {
  /** So many characters fit one instruction even if each takes four bytes. */
  private static final int CHUNK = 60_000;

  private final SourceFiles files;
  private final Map<Integer, String> strings = new LinkedHashMap<>();
  private final List<RawInstruction> output = new ArrayList<>();

  private ModuleRestorer(SourceFiles files) {
    this.files = files;
  }

  static int[] restore(int[] module, SourceFiles files, Language language, List<Token> program) {
    ModuleRestorer restorer = new ModuleRestorer(files);
    RawInstruction.split(module).forEach(restorer::add);
    if (language != Language.VULKAN_GLSL) {
      Slots slots = new Slots(restorer.output);
      slots.separateBindings();
      if (language.usesOpenGlConventions()) {
        slots.separateLocations(program);
      }
    }
    return Stream.concat(
            Stream.of(Arrays.copyOf(module, RawInstruction.HEADER_WORDS)),
            restorer.output.stream().map(RawInstruction::words))
        .flatMapToInt(Arrays::stream)
        .toArray();
  }

  private void add(RawInstruction instruction) {
    if (instruction.is(Op.String)) {
      strings.put(instruction.operand(0), files.restore(instruction.string(1)));
      output.add(restored(instruction, 1));
    } else if (instruction.is(Op.Name)) {
      output.add(restored(instruction, 1));
    } else if (instruction.is(Op.MemberName)) {
      output.add(restored(instruction, 2));
    } else if (instruction.is(Op.Source) && instruction.operandCount() > 2) {
      strings.forEach(
          (id, name) -> files.named(name).ifPresent(file -> addText(instruction, id, file.text())));
    } else if (instruction.is(Op.Line)
        && Token.GENERATED.equals(strings.get(instruction.operand(0)))) {
      output.add(RawInstruction.of(Op.NoLine));
    } else if (!instruction.is(Op.SourceContinued)) {
      output.add(instruction);
    }
  }

  private RawInstruction restored(RawInstruction instruction, int index) {
    return instruction.withString(index, files.restore(instruction.string(index)));
  }

  private void addText(RawInstruction source, int file, String text) {
    int[] codePoints = text.replace('\0', ' ').codePoints().toArray();
    for (int at = 0; at < codePoints.length; at += CHUNK) {
      String chunk = new String(codePoints, at, Math.min(CHUNK, codePoints.length - at));
      output.add(
          at == 0
              ? RawInstruction.of(Op.Source, source.operand(0), source.operand(1), file)
                  .withString(3, chunk)
              : RawInstruction.of(Op.SourceContinued).withString(0, chunk));
    }
  }
}
