package dev.spirvana.resource;

import dev.spirvana.error.InvalidInputException;

/** Some levels and layers of an image. */
public record ImageView(Image image, int baseLevel, int levels, int baseLayer, int layers)
    implements Descriptor {
  public ImageView {
    if (baseLevel < 0
        || levels < 1
        || levels > image.levels() - baseLevel
        || baseLayer < 0
        || layers < 1
        || layers > image.layers() - baseLayer) {
      throw new InvalidInputException(
          "cannot view %d levels from %d and %d layers from %d of an image with %d levels and %d layers"
              .formatted(levels, baseLevel, layers, baseLayer, image.levels(), image.layers()));
    }
  }
}
