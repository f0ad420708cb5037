import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/**
 * Copies a jar for the launcher, with stack maps added to its Java 5 classes. The JVM archives
 * neither such classes nor their users, and verifies them slowly at every start. Those of picocli
 * are that old.
 */
final class JarUpgrade {
  private static final int MAJOR_VERSION_AT = 6;

  private JarUpgrade() {}

  /** Takes the jar, which must be on the class path, and the path of the copy. */
  public static void main(String[] args) throws IOException {
    ByteArrayOutputStream copy = new ByteArrayOutputStream();
    try (ZipInputStream in = new ZipInputStream(Files.newInputStream(Path.of(args[0])));
        ZipOutputStream out = new ZipOutputStream(copy)) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        byte[] content = in.readAllBytes();
        out.putNextEntry(new ZipEntry(entry.getName()));
        out.write(entry.getName().endsWith(".class") ? upgrade(content) : content);
      }
    }
    Files.write(Path.of(args[1]), copy.toByteArray());
  }

  private static byte[] upgrade(byte[] bytecode) {
    ClassReader reader = new ClassReader(bytecode);
    if (reader.readShort(MAJOR_VERSION_AT) >= Opcodes.V1_6) {
      return bytecode;
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public void visit(
              int version,
              int access,
              String name,
              String generics,
              String parent,
              String[] kinds) {
            super.visit(Opcodes.V1_8, access, name, generics, parent, kinds);
          }
        },
        0);
    return writer.toByteArray();
  }
}
