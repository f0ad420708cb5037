package dev.spirvana.raster;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.resource.Image;
import dev.spirvana.resource.ImageView;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The images that a draw renders to, each at the first level of its view.
 *
 * @param colors by output location; an output with no attachment is dropped
 * @param inputs by InputAttachmentIndex; input attachments may also be bound like other images
 * @param viewMask for multiview, a bit for each layer that is drawn with its own ViewIndex; else 0
 */
public record Framebuffer(
    int width,
    int height,
    int layers,
    int samples,
    Map<Integer, ImageView> colors,
    @Nullable ImageView depthStencil,
    List<ImageView> inputs,
    int viewMask) {
  public static final int MAX_COLORS = 16;
  public static final int MAX_SAMPLES = 16;

  public Framebuffer {
    colors = Collections.unmodifiableMap(new TreeMap<>(colors));
    inputs = List.copyOf(inputs);
    require(
        width >= 1 && height >= 1 && layers >= 1 && Math.max(width, height) <= Image.MAX_EXTENT,
        "a framebuffer's extents are from 1 to " + Image.MAX_EXTENT);
    require(
        Integer.bitCount(samples) == 1 && samples > 0 && samples <= MAX_SAMPLES,
        "a framebuffer has 1, 2, 4, 8 or 16 samples");
    require(
        32 - Integer.numberOfLeadingZeros(viewMask) <= layers,
        "the view mask names a layer that the framebuffer lacks");
    for (Map.Entry<Integer, ImageView> color : colors.entrySet()) {
      require(
          color.getKey() >= 0 && color.getKey() < MAX_COLORS,
          "colour attachments have locations from 0 to " + (MAX_COLORS - 1));
      check(color.getValue(), false, width, height, layers, samples);
    }
    if (depthStencil != null) {
      check(depthStencil, true, width, height, layers, samples);
    }
  }

  /** Whole images: the colours in order of location, and any image of a depth or stencil format. */
  public static Framebuffer of(Image... images) {
    return of(Arrays.stream(images).map(Image::whole).toList());
  }

  /** Like {@link #of(Image...)}. It is as large as the smallest view. */
  public static Framebuffer of(List<ImageView> views) {
    require(
        !views.isEmpty(), "a framebuffer with no attachments needs a size: use Framebuffer.empty");
    Map<Integer, ImageView> colors = new TreeMap<>();
    ImageView depthStencil = null;
    int width = Integer.MAX_VALUE;
    int height = Integer.MAX_VALUE;
    int layers = Integer.MAX_VALUE;
    for (ImageView view : views) {
      if (isDepthStencil(view)) {
        require(depthStencil == null, "a framebuffer has at most one depth and stencil attachment");
        depthStencil = view;
      } else {
        colors.put(colors.size(), view);
      }
      width = Math.min(width, view.image().width(view.baseLevel()));
      height = Math.min(height, view.image().height(view.baseLevel()));
      layers = Math.min(layers, view.layers());
    }
    return new Framebuffer(
        width, height, layers, views.get(0).image().samples(), colors, depthStencil, List.of(), 0);
  }

  /** No attachments, for shaders that only have side effects. */
  public static Framebuffer empty(int width, int height) {
    return new Framebuffer(width, height, 1, 1, Map.of(), null, List.of(), 0);
  }

  public Framebuffer withInputs(List<ImageView> views) {
    return new Framebuffer(width, height, layers, samples, colors, depthStencil, views, viewMask);
  }

  public Framebuffer withViewMask(int mask) {
    return new Framebuffer(width, height, layers, samples, colors, depthStencil, inputs, mask);
  }

  private static boolean isDepthStencil(ImageView view) {
    return view.image().format().hasDepth() || view.image().format().hasStencil();
  }

  private static void check(
      ImageView view, boolean depthStencil, int width, int height, int layers, int samples) {
    Image image = view.image();
    int level = view.baseLevel();
    if (isDepthStencil(view) != depthStencil) {
      throw new InvalidInputException(
          image.format()
              + " is no format for a "
              + (depthStencil ? "depth and stencil" : "colour")
              + " attachment");
    }
    if (image.width(level) < width
        || image.height(level) < height
        || view.layers() < layers
        || image.samples() != samples
        || image.depth(level) > 1) {
      throw new InvalidInputException(
          "an attachment of %d x %d x %d with %d layers and %d samples does not fit a framebuffer of %d x %d x 1 with %d layers and %d samples"
              .formatted(
                  image.width(level),
                  image.height(level),
                  image.depth(level),
                  view.layers(),
                  image.samples(),
                  width,
                  height,
                  layers,
                  samples));
    }
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new InvalidInputException(message);
    }
  }
}
