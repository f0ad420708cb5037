package dev.spirvana.raster.internal;

import dev.spirvana.device.Device;
import dev.spirvana.error.InvalidInputException;
import dev.spirvana.program.Executable;
import dev.spirvana.raster.Draw;
import dev.spirvana.raster.DrawStatistics;
import dev.spirvana.raster.Framebuffer;
import dev.spirvana.raster.GraphicsPipeline;
import dev.spirvana.raster.PipelineState;
import dev.spirvana.raster.Probe;
import dev.spirvana.raster.ShaderStage;
import dev.spirvana.raster.Varyings;
import dev.spirvana.source.Stage;
import dev.spirvana.spirv.BuiltIn;
import dev.spirvana.spirv.Decoration;
import dev.spirvana.spirv.StorageClass;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a {@link GraphicsPipeline} does. Threads may share it. */
public final class Renderer {
  private final Device device;
  private final List<ShaderStage> given;
  private final PipelineState state;
  private final Consumer<String> messages;
  private final @Nullable FrontEnd front;
  private final ShaderStage fragment;
  private final boolean hasFragmentShader;
  private final Ports fragmentInputs;
  private final List<Ports.Link> links;
  private final List<Varying> varyings = new ArrayList<>();
  private final boolean layered;

  /** What the latest draw linked, which the next one usually wants too. */
  private volatile @Nullable Linking latest;

  private record Linking(FragmentStage.Request request, FragmentStage stage, SetupPlan plan) {}

  public Renderer(
      Device device, List<ShaderStage> given, PipelineState state, Consumer<String> messages) {
    Map<Stage, ShaderStage> stages = new EnumMap<>(Stage.class);
    for (ShaderStage stage : given) {
      Stage kind = stage.entry().stage();
      if (kind == Stage.COMPUTE || stages.put(kind, stage) != null) {
        throw new InvalidInputException(
            stage.entry().module().name()
                + ": a graphics pipeline cannot have "
                + (kind == Stage.COMPUTE ? "a " : "a second ")
                + kind.label()
                + " shader");
      }
    }
    this.device = device;
    this.given = List.copyOf(given);
    this.state = state;
    this.messages = messages;
    ShaderStage vertex = stages.get(Stage.VERTEX);
    ShaderStage last = stages.get(Stage.FRAGMENT);
    hasFragmentShader = last != null;
    fragment = last != null ? last : EmptyShader.STAGE;
    fragmentInputs = Ports.of(fragment.entry(), StorageClass.Input);
    front = vertex == null ? null : new FrontEnd(device, vertex, stages, state, messages);
    layered = front != null && front.outputs().row(BuiltIn.Layer) >= 0;
    links =
        front == null
            ? List.of()
            : front.outputs().feed(fragment.entry(), state.conventions()).stream()
                .filter(link -> isVarying(link.input()))
                .toList();
    links.forEach(link ->
        Varying.append(
            varyings, link.input(), !link.input().qualifiers().contains(Decoration.Flat)));
  }

  private static boolean isVarying(Port input) {
    return !input.isBuiltIn() || input.is(BuiltIn.ClipDistance) || input.is(BuiltIn.CullDistance);
  }

  /** See {@link GraphicsPipeline#draw(Framebuffer, List)}. */
  public DrawStatistics draw(Framebuffer target, List<Draw> draws) {
    if (draws.size() == 1
        || given.stream().allMatch(stage -> ShaderTraits.ignoresOtherDraws(stage, target))) {
      return drawAsOne(target, draws, null);
    }
    DrawStatistics total = DrawStatistics.ZERO;
    for (Draw draw : draws) {
      total = total.plus(draw(target, draw, null));
    }
    return total;
  }

  /** See {@link GraphicsPipeline#draw(Framebuffer, Draw, Probe)}. */
  public DrawStatistics draw(Framebuffer target, Draw draw, @Nullable Probe probe) {
    return drawAsOne(target, List.of(draw), probe);
  }

  private DrawStatistics drawAsOne(Framebuffer target, List<Draw> list, @Nullable Probe probe) {
    if (front == null) {
      throw new InvalidInputException(
          "a draw needs a vertex shader; to run a fragment shader alone, use fill");
    }
    list.forEach(front::expect);
    Linking linking =
        link(
            new FragmentStage.Request(target, varyings, layered, probe != null),
            front.outputs(),
            links);
    Draws draws = new Draws(state, list);
    Tally tally = new Tally();
    for (int views = views(target); views != 0; views &= views - 1) {
      new Pass(
              device,
              linking.stage,
              front.amplifies() ? Long.MAX_VALUE : draws.primitives(),
              Integer.numberOfTrailingZeros(views),
              tally,
              probe)
          .draw(front, linking.plan, draws);
    }
    return tally.statistics();
  }

  /** See {@link GraphicsPipeline#fill(Framebuffer, Varyings, Probe)}. */
  public DrawStatistics fill(Framebuffer target, Varyings given, @Nullable Probe probe) {
    Planes planes = Planes.of(fragmentInputs, given);
    Linking linking =
        link(
            new FragmentStage.Request(target, planes.varyings(), false, probe != null),
            new Ports(List.of()),
            List.of());
    Tally tally = new Tally();
    for (int views = views(target); views != 0; views &= views - 1) {
      int view = Integer.numberOfTrailingZeros(views);
      planes.facet()[Facet.FLAGS] = 1 | (view << Facet.LAYER_SHIFT);
      new Pass(device, linking.stage, 1, view, tally, probe)
          .fill(planes.facet(), linking.plan.windows[0].scissor());
    }
    return tally.statistics();
  }

  private static int views(Framebuffer target) {
    return target.viewMask() == 0 ? 1 : target.viewMask();
  }

  private Linking link(FragmentStage.Request request, Ports outputs, List<Ports.Link> feeding) {
    Linking linking = latest;
    if (linking == null
        || !linking.request.equals(request)
        || !linking.plan.outputs.equals(outputs)) {
      SetupPlan plan = new SetupPlan(state, request.target(), outputs, feeding, request.varyings());
      linking =
          new Linking(request, new FragmentStage(device, fragment, state, request, messages), plan);
      latest = linking;
    }
    return linking;
  }

  /** See {@link GraphicsPipeline#executables}. */
  public Map<Stage, Executable> executables() {
    Map<Stage, Executable> executables = new EnumMap<>(Stage.class);
    if (front != null) {
      front.addExecutables(executables);
    }
    Linking linking = latest;
    if (linking != null && hasFragmentShader) {
      executables.put(Stage.FRAGMENT, linking.stage.executable());
    }
    return executables;
  }
}
