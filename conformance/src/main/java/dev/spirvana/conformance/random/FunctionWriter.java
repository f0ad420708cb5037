package dev.spirvana.conformance.random;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a random function in SSA form. Statements assign to a few slots, and phis join them only
 * where they differ, so values are also used after the loops that made them.
 */
final class FunctionWriter implements Expressions.Leaves {
  private static final int DEEPEST = 5;
  private static final int DEEPEST_LOOPS = 3;

  /** A branch, with the slots that it carries. */
  private record Edge(String from, List<String> slots) {}

  /**
   * A block that branches lead to.
   *
   * @param converged whether the whole workgroup must branch to it together
   */
  private record Target(String label, List<Edge> edges, boolean converged) {}

  /**
   * Where a statement stands.
   *
   * @param converged whether the whole workgroup runs it together
   */
  private record Place(
      int depth, int loops, boolean converged, @Nullable Target exit, @Nullable Target next) {
    Place inside(boolean uniform) {
      return new Place(depth + 1, loops, converged && uniform, exit, next);
    }
  }

  private final Assembly out;
  private final List<String> callees;
  private final boolean main;
  private final boolean hasBarriers;
  private final List<String> types =
      new ArrayList<>(List.of("uint", "uint", "uint", "float", "float", "bool", "vec3"));
  private final List<String> uniforms = new ArrayList<>();
  private final Expressions values;
  private final Accesses memory;
  private final String result;
  private List<String> slots = new ArrayList<>();
  private int budget;

  /** Starts the function. Any but {@code %main} takes an integer and a pointer to one. */
  FunctionWriter(Assembly out, Features features, String id, List<String> callees) {
    this.out = out;
    this.callees = List.copyOf(callees);
    this.main = id.equals("%main");
    this.hasBarriers = main && features.effects() && out.oneIn(2);
    this.budget = main ? features.statements() : 1 + features.statements() / 3;
    out.line(id + (main ? " = OpFunction %void None %action" : " = OpFunction %uint None %helper"));
    String argument = main ? "" : out.value("uint", "FunctionParameter");
    String pointer = main ? "" : out.value("Function_uint", "FunctionParameter");
    out.label(out.newId());
    this.values = new Expressions(out, features, this);
    this.memory = new Accesses(out, features, values);
    this.result = main ? memory.scalar() : pointer;
    slots.add(main ? memory.invocation() : argument);
    slots.add(out.value("uint", "Load", result));
    if (features.otherWidths()) {
      types.add("ulong");
    }
  }

  void write() {
    if (out.oneIn(2)) {
      uniforms.add(memory.first("%groupId"));
    }
    while (slots.size() < types.size()) {
      slots.add(values.of(types.get(slots.size()), out.oneIn(2)));
    }
    Place top = new Place(0, 0, hasBarriers, null, null);
    boolean open = true;
    while (open && budget > 0) {
      open = statement(top);
    }
    if (open) {
      leave();
    }
    out.effect("FunctionEnd");
  }

  @Override
  public List<String> held(String type, boolean uniform) {
    List<String> held = new ArrayList<>(type.equals("uint") ? uniforms : List.of());
    for (int i = 0; !uniform && i < slots.size(); i++) {
      if (types.get(i).equals(type)) {
        held.add(slots.get(i));
      }
    }
    return held;
  }

  @Override
  public String load(boolean uniform) {
    return memory.load(uniform);
  }

  /** Like the other statements, it says whether control can reach its end. */
  private boolean statement(Place place) {
    budget--;
    return switch (out.below(place.depth() < DEEPEST ? 10 : 5)) {
      case 5, 6 -> selection(place);
      case 7 -> choice(place);
      case 8, 9 -> place.loops() == DEEPEST_LOOPS || loop(place);
      default -> {
        simple(place);
        yield true;
      }
    };
  }

  private void simple(Place place) {
    int slot = out.below(slots.size());
    int kind = out.below(8);
    if (kind == 0) {
      Collections.swap(slots, out.below(3), out.below(3));
    } else if (kind <= 2) {
      memory.store(values.of("uint", out.oneIn(4)));
    } else if (kind == 3 && !callees.isEmpty()) {
      String argument = values.of("uint", out.oneIn(3));
      slots.set(
          out.below(3), out.value("uint", "FunctionCall", out.pick(callees), argument, result));
    } else if (kind == 4 && place.converged()) {
      slots.set(out.below(3), memory.exchange(values.of("uint", false)));
    } else {
      String type = types.get(slot);
      String value = values.of(type, out.oneIn(4));
      String op = type.equals("bool") ? "LogicalNotEqual" : type.startsWith("u") ? "IAdd" : "FAdd";
      slots.set(slot, out.oneIn(3) ? value : out.value(type, op, slots.get(slot), value));
    }
  }

  /** A few statements, and then a branch to {@code next} or a jump elsewhere. */
  private void body(Place place, Target next, int jumpsOneIn) {
    for (int count = out.below(4); count > 0; count--) {
      if (budget <= 0) {
        simple(place);
      } else if (!statement(place)) {
        return;
      }
    }
    Target target = out.oneIn(jumpsOneIn) ? out.oneIn(2) ? place.exit() : place.next() : next;
    if (!hasBarriers && out.oneIn(4 * jumpsOneIn)) {
      leave();
    } else {
      boolean allowed = target != null && (place.converged() || !target.converged());
      out.effect("Branch", edge(target != null && allowed ? target : next));
    }
  }

  private void leave() {
    String sum = out.value("uint", "Load", result);
    for (int i = 0; i < slots.size(); i++) {
      String digest = values.digest(types.get(i), slots.get(i));
      if (main) {
        memory.report(i, i == 0 ? out.value("uint", "IAdd", sum, digest) : digest);
      } else {
        sum = out.value("uint", "IAdd", sum, digest);
      }
    }
    if (main) {
      out.effect("Return");
    } else {
      out.effect("Store", result, sum);
      out.effect("ReturnValue", slots.get(out.below(3)));
    }
  }

  private boolean selection(Place place) {
    boolean uniform = out.oneIn(3);
    String condition = values.of("bool", uniform);
    Target merge = target(false);
    List<Target> arms = List.of(target(false), out.oneIn(2) ? target(false) : merge);
    out.effect("SelectionMerge", merge.label(), "None");
    out.effect("BranchConditional", condition, edge(arms.get(0)), edge(arms.get(1)));
    for (Target arm : arms) {
      if (!arm.equals(merge) && arrive(arm)) {
        body(place.inside(uniform), merge, 2);
      }
    }
    return arrive(merge);
  }

  private boolean choice(Place place) {
    boolean uniform = out.oneIn(3);
    String selector = values.below(6, uniform);
    Target merge = target(place.converged() && uniform);
    List<Target> cases = IntStream.range(0, out.below(4)).mapToObj(i -> target(false)).toList();
    Target otherwise = cases.isEmpty() || out.oneIn(2) ? target(false) : merge;
    out.effect("SelectionMerge", merge.label(), "None");
    int line = out.line("OpSwitch " + selector + " " + edge(otherwise));
    int literal = 0;
    for (Target arm : cases) {
      String label = edge(arm);
      for (int count = 1 + out.below(2); count > 0; count--) {
        out.extend(line, String.valueOf(literal++), label);
      }
    }
    Place inside =
        new Place(place.depth() + 1, place.loops(), merge.converged(), merge, place.next());
    if (!otherwise.equals(merge) && arrive(otherwise)) {
      body(inside, merge, 5);
    }
    for (int i = 0; i < cases.size() && arrive(cases.get(i)); i++) {
      body(inside, i + 1 < cases.size() && out.oneIn(2) ? cases.get(i + 1) : merge, 5);
    }
    return arrive(merge);
  }

  private boolean loop(Place place) {
    boolean uniform = out.oneIn(2);
    boolean testsFirst = !out.oneIn(3);
    String bound = uniform && out.oneIn(2) ? out.uint(out.below(6)) : values.below(6, uniform);
    Target merge = target(place.converged() && uniform);
    Target next = target(merge.converged());
    String header = out.newId();
    String before = out.block();
    String incremented = out.newId();
    out.effect("Branch", header);
    out.label(header);
    String counter = out.value("uint", "Phi", out.uint(0), before, incremented, next.label());
    int[] phis = new int[slots.size()];
    for (int i = 0; i < phis.length; i++) {
      String phi = out.newId();
      phis[i] =
          out.line(phi + " = OpPhi %" + types.get(i) + " " + slots.set(i, phi) + " " + before);
    }
    List<String> atHeader = List.copyOf(slots);
    int outerUniforms = uniforms.size();
    uniforms.add(counter);
    Place inside = new Place(place.depth() + 1, place.loops() + 1, merge.converged(), merge, next);
    if (out.oneIn(2)) {
      simple(inside);
    }
    Target first = target(false);
    String goesOn = out.value("bool", "ULessThan", counter, bound);
    out.effect("LoopMerge", merge.label(), next.label(), "None");
    if (testsFirst) {
      out.effect("BranchConditional", goesOn, edge(first), edge(merge));
    } else {
      out.effect("Branch", edge(first));
    }
    arrive(first);
    body(inside, next, 12);
    boolean repeats = !next.edges().isEmpty();
    if (repeats) {
      arrive(next);
      simple(inside);
    } else {
      out.label(next.label());
      slots = new ArrayList<>(atHeader);
    }
    out.line(incremented + " = OpIAdd %uint " + counter + " " + out.uint(1));
    if (testsFirst || !repeats) {
      out.effect("Branch", header);
    } else {
      out.effect("BranchConditional", goesOn, header, edge(merge));
    }
    for (int i = 0; i < phis.length; i++) {
      out.extend(phis[i], slots.get(i), next.label());
    }
    uniforms.subList(outerUniforms, uniforms.size()).clear();
    return arrive(merge);
  }

  private Target target(boolean converged) {
    return new Target(out.newId(), new ArrayList<>(), converged);
  }

  /** Notes a branch from the present block, and gives the target's label. */
  private String edge(Target target) {
    target.edges().add(new Edge(out.block(), List.copyOf(slots)));
    return target.label();
  }

  /** Starts a block, and says whether any branch leads there. */
  private boolean arrive(Target target) {
    out.label(target.label());
    if (target.edges().isEmpty()) {
      out.effect("Unreachable");
      return false;
    }
    slots = new ArrayList<>();
    for (String type : types) {
      int slot = slots.size();
      List<String> given = target.edges().stream().map(edge -> edge.slots().get(slot)).toList();
      String[] pairs =
          target.edges().stream()
              .map(edge -> edge.slots().get(slot) + " " + edge.from())
              .toArray(String[]::new);
      slots.add(
          given.stream().distinct().count() == 1 ? given.get(0) : out.value(type, "Phi", pairs));
    }
    return true;
  }
}
