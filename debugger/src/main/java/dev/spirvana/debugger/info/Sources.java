package dev.spirvana.debugger.info;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.internal.io.WholeFiles;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.SourceLine;
import dev.spirvana.source.internal.FileNames;
import dev.spirvana.spirv.Disassembler;
import dev.spirvana.spirv.Instruction;
import dev.spirvana.spirv.Op;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The texts that a module was compiled from, and its disassembly as one more. */
public final class Sources {
  /** What glslang writes ahead of the text, up to a directive that starts the count anew. */
  private static final Pattern PREAMBLE =
      Pattern.compile("\\A(// OpModuleProcessed [^\n]*\n)++#line 1\n");

  private final ShaderModule module;
  private final Disassembler disassembler;
  private final String disassembly;
  private final Map<String, StringBuilder> texts = new LinkedHashMap<>();
  private final Map<String, List<String>> lines = new HashMap<>();
  private StringBuilder open = new StringBuilder();

  Sources(ShaderModule module) {
    this.module = module;
    this.disassembler = new Disassembler(module.binary());
    this.disassembly = baseName(module.name()) + ".dis";
    for (Instruction in : module.binary().instructions()) {
      DebugOp.leniently(() -> read(in));
    }
  }

  private void read(Instruction in) {
    DebugOp op = DebugOp.of(module, in);
    if (in.op() == Op.Source && in.count() > 3) {
      begin(module.string(in.operand(2)), in.string(3));
    } else if (op == DebugOp.SOURCE && DebugOp.optional(in, 1) != 0) {
      begin(module.string(DebugOp.argument(in, 0)), module.string(DebugOp.argument(in, 1)));
    } else if (in.op() == Op.SourceContinued) {
      open.append(in.string(0));
    } else if (op == DebugOp.SOURCE_CONTINUED) {
      open.append(module.string(DebugOp.argument(in, 0)));
    }
  }

  private void begin(String file, String text) {
    open = new StringBuilder(PREAMBLE.matcher(text).replaceFirst(""));
    texts.putIfAbsent(file, open);
  }

  /** The last part of a path, whichever system wrote it. */
  public static String baseName(String file) {
    return FileNames.base(file);
  }

  /** How many names at the ends of two paths are the same. */
  public static int sharedNames(String one, String other) {
    String[] left = one.split("[/\\\\]", -1);
    String[] right = other.split("[/\\\\]", -1);
    int shared = 0;
    while (shared < Math.min(left.length, right.length)
        && left[left.length - 1 - shared].equals(right[right.length - 1 - shared])) {
      shared++;
    }
    return shared;
  }

  /** An instruction's line in the disassembly, which has one for each. */
  public SourceLine inDisassembly(Instruction in) {
    return new SourceLine(disassembly, in.index() + 1);
  }

  public Disassembler disassembler() {
    return disassembler;
  }

  /** A file's lines, from the module or else from beside it; none if neither has them. */
  public List<String> lines(String file) {
    return lines.computeIfAbsent(
        file,
        _ ->
            file.equals(disassembly)
                ? module.binary().instructions().stream().map(disassembler::line).toList()
                : (texts.containsKey(file) ? texts.get(file).toString() : besideModule(file))
                    .lines()
                    .toList());
  }

  private String besideModule(String file) {
    try {
      Path path = Path.of(module.name()).resolveSibling(baseName(file));
      return Files.isRegularFile(path) ? WholeFiles.readText(path).text() : "";
    } catch (InvalidPathException | InvalidInputException unreadable) {
      return "";
    }
  }

  /** One line; empty if its text is not to be had. */
  public String text(SourceLine line) {
    List<String> all = lines(line.file());
    return line.line() >= 1 && line.line() <= all.size() ? all.get(line.line() - 1) : "";
  }
}
