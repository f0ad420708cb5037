package dev.spirvana.raster;

import dev.spirvana.device.Device;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.resource.ImageView;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Subpasses that run in order, each of which may read what earlier ones drew through input
 * attachments. Clear the attachments first, with {@link Attachments}.
 */
public record RenderPass(List<Subpass> subpasses) {
  /**
   * One step of a render pass.
   *
   * @param resolves for the location of a multisampled colour attachment, where it is resolved to
   *     afterwards
   * @param draws draws into the framebuffer that it is given
   */
  public record Subpass(
      Framebuffer framebuffer, Map<Integer, ImageView> resolves, Consumer<Framebuffer> draws) {
    public Subpass {
      resolves = Map.copyOf(resolves);
      if (!framebuffer.colors().keySet().containsAll(resolves.keySet())) {
        throw new InvalidInputException(
            "a subpass can only resolve its colour attachments, at locations "
                + framebuffer.colors().keySet());
      }
    }

    public Subpass(Framebuffer framebuffer, Consumer<Framebuffer> draws) {
      this(framebuffer, Map.of(), draws);
    }
  }

  public RenderPass {
    subpasses = List.copyOf(subpasses);
  }

  public static RenderPass of(Subpass... subpasses) {
    return new RenderPass(List.of(subpasses));
  }

  /** Runs the subpasses; {@code device} resolves. */
  public void run(Device device) {
    for (Subpass subpass : subpasses) {
      subpass.draws().accept(subpass.framebuffer());
      subpass
          .framebuffer()
          .colors()
          .forEach((location, source) -> {
            ImageView destination = subpass.resolves().get(location);
            if (destination != null) {
              Attachments.resolve(device, source, destination);
            }
          });
    }
  }
}
