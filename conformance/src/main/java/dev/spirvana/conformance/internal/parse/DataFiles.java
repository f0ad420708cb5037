package dev.spirvana.conformance.internal.parse;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.internal.io.PictureFiles;
import dev.spirvana.internal.io.WholeFiles;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.Image;
import dev.spirvana.source.Source;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** The files that a script names, which are looked for beside it. */
record DataFiles(Path script) {
  Source text(String name) {
    return WholeFiles.readText(find(name));
  }

  byte[] bytes(String name) {
    return WholeFiles.read(find(name));
  }

  /** A picture, as R8G8B8A8_UNORM. */
  Image picture(String name) {
    return PictureFiles.read(find(name), Format.R8G8B8A8_UNORM);
  }

  private Path find(String name) {
    try {
      Path file = script.resolveSibling(name);
      if (!Files.isRegularFile(file)) {
        throw new InvalidInputException(
            "there is no file " + Tokens.quote(name) + " beside the script");
      }
      return file;
    } catch (InvalidPathException e) {
      throw new InvalidInputException(Tokens.quote(name) + " is not a file name", e);
    }
  }
}
