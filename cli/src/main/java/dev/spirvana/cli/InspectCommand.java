package dev.spirvana.cli;

import dev.spirvana.Declaration;
import dev.spirvana.Shader;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.internal.io.WholeFiles;
import dev.spirvana.internal.values.Steps;
import dev.spirvana.model.EntryPoint;
import dev.spirvana.model.Type;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.Binary;
import dev.spirvana.spirv.Decoration;
import dev.spirvana.spirv.Disassembler;
import dev.spirvana.spirv.SpirvReader;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Shows what a shader takes and gives. */
@Command(
    name = "inspect",
    description = "Shows a shader's inputs, resources and outputs.",
    sortOptions = false)
final class InspectCommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;

  @Parameters(paramLabel = "SHADER", description = "GLSL, HLSL, or SPIR-V in any form.")
  private Path file = Path.of("");

  @Option(names = "--template", description = "Prints a filled-in inputs file instead.")
  private boolean template;

  @Option(
      names = {"--disassemble", "--disassembly"},
      description = "Prints the SPIR-V assembly instead.")
  private boolean disassemble;

  @Mixin private CommonOptions common = new CommonOptions();

  @Override
  public Integer call() {
    PrintWriter out = Objects.requireNonNull(spec).commandLine().getOut();
    if (template && disassemble) {
      throw new InvalidInputException("choose one of --template and --disassemble");
    } else if (disassemble) {
      out.print(new Disassembler(binary()).text());
    } else if (template) {
      out.println(Shader.load(file, common.options()).withPlaceholders().inputsJson());
    } else {
      Shader.loadAll(file, common.options()).forEach(shader -> describe(shader, out));
    }
    return 0;
  }

  /** SPIR-V is only read, so that even a module which cannot run can be looked at. */
  private Binary binary() {
    byte[] content = WholeFiles.read(file);
    return SpirvReader.isSpirv(content)
        ? SpirvReader.read(content, file.toString())
        : Shader.load(file, common.options()).entryPoint().module().binary();
  }

  private static void describe(Shader shader, PrintWriter out) {
    List<List<String>> rows = new ArrayList<>();
    if (shader.hasEntryPoint()) {
      EntryPoint entry = shader.entryPoint();
      String size =
          entry.stage() == Stage.COMPUTE
              ? ", workgroups of " + Arrays.toString(entry.workgroupSize())
              : "";
      out.println(
          shader.name() + ": " + entry.stage().label() + " shader '" + entry.name() + "'" + size);
      for (Declaration declared : shader.declarations()) {
        rows.add(
            List.of(
                declared.role(),
                declared.name(),
                declared.type().toString(),
                declared.place(),
                declared.used() ? "" : "unused"));
        addMembers(declared.type(), "  ", rows);
      }
    } else {
      out.println(shader.name() + ": no entry point");
    }
    print(rows, out);
    shader.functions().forEach(function -> out.println("  function  " + function));
  }

  private static void addMembers(Type type, String indent, List<List<String>> rows) {
    if (type instanceof Type.Array array) {
      addMembers(array.element(), indent, rows);
    } else if (type instanceof Type.Struct struct) {
      for (int i = 0; i < struct.length(); i++) {
        int offset = struct.members().get(i).decorations().get(Decoration.Offset, -1);
        rows.add(
            List.of(
                "",
                indent + "." + Steps.members(struct).get(i),
                struct.child(i).toString(),
                offset < 0 ? "" : "offset " + offset,
                ""));
        addMembers(struct.child(i), indent + "  ", rows);
      }
    }
  }

  private static void print(List<List<String>> rows, PrintWriter out) {
    int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
    rows.forEach(
        row -> Arrays.setAll(widths, column -> Math.max(widths[column], row.get(column).length())));
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < widths.length; column++) {
        line.append("  ")
            .append(row.get(column))
            .append(" ".repeat(widths[column] - row.get(column).length()));
      }
      out.println(line.toString().stripTrailing());
    }
  }
}
