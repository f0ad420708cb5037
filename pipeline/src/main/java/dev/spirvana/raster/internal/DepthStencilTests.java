package dev.spirvana.raster.internal;

import dev.spirvana.ir.Address;
import dev.spirvana.ir.Bool;
import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.ir.Real;
import dev.spirvana.raster.DepthState;
import dev.spirvana.raster.Framebuffer;
import dev.spirvana.raster.PipelineState;
import dev.spirvana.raster.StencilState;
import dev.spirvana.resource.Channel;
import dev.spirvana.resource.Format;
import dev.spirvana.resource.ImageView;
import dev.spirvana.resource.TexelCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The depth bounds, stencil and depth tests on one attachment.
 *
 * @param ranges for each viewport, what depths are clamped to
 */
record DepthStencilTests(
    Attachment attachment, DepthState depth, StencilState stencil, List<DepthState.Bounds> ranges) {
  /** The samples that passed, and the {@link Fate} of fragments that lost them all. */
  record Result(Coverage passed, Int fate) {}

  /** The tests that a framebuffer allows, if there are any. */
  static @Nullable DepthStencilTests of(PipelineState state, Framebuffer target) {
    ImageView view = target.depthStencil();
    if (view == null) {
      return null;
    }
    Format format = view.image().format();
    DepthState depth = format.hasDepth() ? state.depth() : DepthState.OFF;
    StencilState stencil = format.hasStencil() ? state.stencil() : StencilState.OFF;
    if (!depth.test() && depth.bounds() == null && stencil.equals(StencilState.OFF)) {
      return null;
    }
    float most =
        depth.unrestricted() && format.encoding() == Channel.Encoding.SFLOAT
            ? Float.POSITIVE_INFINITY
            : 1;
    float least = most == 1 ? 0 : -most;
    List<DepthState.Bounds> ranges =
        !depth.clamp()
            ? List.of(new DepthState.Bounds(least, most))
            : Window.viewports(state, target).stream()
                .map(v ->
                    new DepthState.Bounds(
                        Math.min(most, Math.max(least, Math.min(v.minDepth(), v.maxDepth()))),
                        Math.max(least, Math.min(most, Math.max(v.minDepth(), v.maxDepth())))))
                .toList();
    return new DepthStencilTests(
        Attachment.of(FragmentLanes.DEPTH_STENCIL, view), depth, stencil, ranges);
  }

  boolean writes() {
    return (depth.test() && depth.write()) || !stencil.equals(StencilState.OFF);
  }

  /** Whether a fragment that fails may still change the attachment. */
  boolean writesOnFailure() {
    return Stream.of(stencil.front(), stencil.back())
        .anyMatch(face ->
            face.fail() != StencilState.Action.KEEP
                || face.depthFail() != StencilState.Action.KEEP);
  }

  /**
   * Tests the samples, and with {@code write} updates the attachment.
   *
   * @param exportedDepth replaces the primitive's depth
   * @param exportedReference replaces the stencil reference
   */
  Result apply(
      Coverage coverage,
      boolean write,
      @Nullable Int exportedDepth,
      @Nullable Int exportedReference) {
    Builder builder = coverage.word().builder();
    FragmentLanes lanes = coverage.lanes();

    Coverage passed = coverage;
    Bool anyStencilFailed = builder.bool(false);
    for (int slot = 0; slot < lanes.slots(); slot++) {
      List<Address> addresses = attachment.locate(lanes, builder, slot);
      List<Int> old = addresses.stream().map(Address::load).toList();
      List<Int> texel = new ArrayList<>(old);
      Bool tested = coverage.has(slot).and(inBounds(old));
      Real z =
          clamp(
              lanes,
              exportedDepth != null
                  ? exportedDepth.asReal()
                  : lanes.plane(Facet.DEPTH, lanes.offset(lanes.sample(builder, slot))));
      Bool depthPassed = depth.test() ? depthTest(z, old) : builder.bool(true);
      Bool stencilPassed =
          stencil.equals(StencilState.OFF)
              ? builder.bool(true)
              : stencilTest(lanes, texel, depthPassed, exportedReference);
      Bool both = tested.and(stencilPassed).and(depthPassed);
      if (depth.test() && depth.write()) {
        replace(texel, channel(0), z.bits(), writesOnFailure() ? both : builder.bool(true));
      }
      for (int plane = 0; write && plane < texel.size(); plane++) {
        if (!texel.get(plane).equals(old.get(plane))) {
          addresses.get(plane).store(writesOnFailure() ? tested : both, texel.get(plane));
        }
      }
      passed = passed.keep(slot, both);
      anyStencilFailed = anyStencilFailed.or(tested.and(stencilPassed.not()));
    }
    Bool failed = coverage.any().and(passed.any().not());
    return new Result(
        passed,
        failed
            .bits()
            .and(anyStencilFailed.select(Fate.STENCIL_FAILED.code(), Fate.DEPTH_FAILED.code())));
  }

  Channel channel(int component) {
    return attachment.format().channel(component).orElseThrow();
  }

  private Int decode(List<Int> texel, int component) {
    return TexelCodec.decode(channel(component), texel.get(channel(component).offset() / 32));
  }

  static void replace(List<Int> texel, Channel channel, Int value, Bool where) {
    Int word = texel.get(channel.offset() / 32);
    texel.set(
        channel.offset() / 32,
        where.select(
            word.and(~Attachment.mask(channel)).or(TexelCodec.encode(channel, value)), word));
  }

  private Real clamp(FragmentLanes lanes, Real z) {
    Real clamped = z.clamp(ranges.get(0).min(), ranges.get(0).max());
    for (int viewport = 1; viewport < ranges.size(); viewport++) {
      clamped =
          lanes
              .viewport(z.builder())
              .equalTo(viewport)
              .select(z.clamp(ranges.get(viewport).min(), ranges.get(viewport).max()), clamped);
    }
    return clamped;
  }

  private Bool inBounds(List<Int> texel) {
    DepthState.Bounds bounds = depth.bounds();
    if (bounds == null) {
      return texel.get(0).builder().bool(true);
    }
    Real stored = decode(texel, 0).asReal();
    return stored
        .constant(bounds.min())
        .atMost(stored)
        .and(stored.atMost(stored.constant(bounds.max())));
  }

  /** Compares in the attachment's own precision. */
  Bool depthTest(Real z, List<Int> texel) {
    Channel channel = channel(0);
    return channel.bits() == 32
        ? depth.compare().test(z, texel.get(0).asReal())
        : depth
            .compare()
            .test(
                TexelCodec.encode(channel, z.bits()).toFloat(),
                texel.get(0).and(Attachment.mask(channel)).toFloat());
  }

  /** Also puts the new stencil value into {@code texel}. */
  private Bool stencilTest(
      FragmentLanes lanes, List<Int> texel, Bool depthPassed, @Nullable Int exportedReference) {
    Int stored = decode(texel, 1);
    Builder builder = stored.builder();
    Bool passed = builder.bool(true);
    Int next = stored;
    for (boolean front : new boolean[] {true, false}) {
      StencilState.Face face = front ? stencil.front() : stencil.back();
      Bool applies =
          front
              ? builder.bool(true)
              : stencil.back().equals(stencil.front())
                  ? builder.bool(false)
                  : lanes.front(builder).not();
      Int reference =
          (exportedReference != null ? exportedReference : builder.integer(face.reference()))
              .and(0xff);
      Bool holds =
          face.compare()
              .test(
                  reference.and(face.compareMask()).toFloat(),
                  stored.and(face.compareMask()).toFloat());
      Int value =
          holds.select(
              depthPassed.select(
                  act(face.pass(), stored, reference), act(face.depthFail(), stored, reference)),
              act(face.fail(), stored, reference));
      passed = applies.select(holds, passed);
      next = applies.select(stored.xor(stored.xor(value).and(face.writeMask())), next);
    }
    replace(texel, channel(1), next, builder.bool(true));
    return passed;
  }

  private static Int act(StencilState.Action action, Int stored, Int reference) {
    return switch (action) {
      case KEEP -> stored;
      case ZERO -> stored.constant(0);
      case REPLACE -> reference;
      case INCREMENT_AND_CLAMP -> stored.plus(1).min(0xff);
      case DECREMENT_AND_CLAMP -> stored.minus(1).max(0);
      case INVERT -> stored.not();
      case INCREMENT_AND_WRAP -> stored.plus(1);
      case DECREMENT_AND_WRAP -> stored.minus(1);
    };
  }
}
