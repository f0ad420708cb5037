package dev.spirvana.cli;

import dev.spirvana.Picture;
import dev.spirvana.Shader;
import dev.spirvana.error.SpirvanaException;
import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A scene that is loaded again whenever one of its files changes, and that outlives its mistakes.
 */
final class LiveScene {
  private final Supplier<Scene> loader;
  private final Set<Path> watched;
  private @Nullable Scene scene;
  private List<Long> seen = List.of();
  private String problem = "";
  private boolean faulted;

  LiveScene(Supplier<Scene> loader, List<Path> files) {
    this.loader = loader;
    this.watched = new LinkedHashSet<>(files);
  }

  /** Draws the latest scene that loaded, and says whether there was one that works. */
  boolean draw(Picture target, Moment moment) {
    if (!stamps().equals(seen)) {
      reload();
    }
    if (scene == null || faulted) {
      return false;
    }
    try {
      scene.draw(target, moment);
    } catch (SpirvanaException e) {
      problem = e.getMessage();
      faulted = true;
    }
    return !faulted;
  }

  /** What is wrong with the files as they are now; empty if nothing. */
  String problem() {
    return problem;
  }

  private void reload() {
    seen = stamps();
    try {
      scene = loader.get();
      for (Shader shader : scene.shaders()) {
        shader
            .source()
            .ifPresent(source -> source.files().forEach(file -> watched.add(Path.of(file.name()))));
      }
      problem = "";
      faulted = false;
    } catch (SpirvanaException e) {
      problem = e.getMessage();
      // The mistake may be in an include that no good version has named yet.
      Matcher place = Pattern.compile("^(.+?):\\d+:").matcher(problem);
      if (place.find() && new File(place.group(1)).isFile()) {
        watched.add(Path.of(place.group(1)));
      }
    }
  }

  /** Polled, since editors replace files and some systems report that only after seconds. */
  private List<Long> stamps() {
    return watched.stream()
        .map(Path::toFile)
        .flatMap(file -> Stream.of(file.lastModified(), file.length()))
        .toList();
  }
}
