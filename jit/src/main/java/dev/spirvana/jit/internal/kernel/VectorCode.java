package dev.spirvana.jit.internal.kernel;

import static dev.spirvana.jit.internal.kernel.VectorApi.FLOAT_VECTOR;
import static dev.spirvana.jit.internal.kernel.VectorApi.INT_VECTOR;
import static dev.spirvana.jit.internal.kernel.VectorApi.MASK;
import static dev.spirvana.jit.internal.kernel.VectorApi.SPECIES;
import static dev.spirvana.jit.internal.kernel.VectorApi.VECTOR;

import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Paired;
import dev.spirvana.ir.Prim;
import dev.spirvana.jit.internal.graph.Assumption;
import dev.spirvana.jit.internal.graph.Control;
import dev.spirvana.semantics.Words;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.Method;

/**
 * One vector of lanes, as direct calls of the Vector API with constant species and operators. Any
 * helper that took or gave a vector would box it once C2 stopped inlining.
 */
final class VectorCode implements LaneCode {
  /**
   * The types that a value can have. Converting between the two kinds of vector costs no
   * instruction.
   */
  enum Form {
    INTS,
    FLOATS,
    INT_MASK,
    FLOAT_MASK;

    boolean isMask() {
      return this == INT_MASK || this == FLOAT_MASK;
    }

    Form vector() {
      return this == INTS || this == INT_MASK ? INTS : FLOATS;
    }

    Form mask() {
      return vector() == INTS ? INT_MASK : FLOAT_MASK;
    }

    Form other() {
      return vector() == INTS ? FLOATS : INTS;
    }

    Type type() {
      return isMask() ? MASK : this == INTS ? INT_VECTOR : FLOAT_VECTOR;
    }
  }

  /** A uniform node, or for a constant its bits, in one form. */
  record Broadcast(Object scalar, Form form) {}

  private record LaneNumbers(int vector) {}

  private final Code code;
  private final Constants constants;

  /** The locals of the scalars that have been spread over a vector. All copies share them. */
  private final Map<Broadcast, Integer> broadcasts;

  /**
   * For each value, the local of each form that it has; the first is the one that it was made in.
   */
  private Map<Node, Map<Form, Integer>> locals = new HashMap<>();

  VectorCode(Code code, Map<Broadcast, Integer> broadcasts, Constants constants) {
    this.code = code;
    this.constants = constants;
    this.broadcasts = broadcasts;
  }

  @Override
  public void number(Node node, Runnable first) {
    broadcast(Form.INTS, first);
    pushLaneNumbers(0);
    combine("ADD");
    define(node, Form.INTS);
  }

  @Override
  public boolean has(Node node) {
    return locals.containsKey(node);
  }

  /** The form that a value was made in; a scalar has none. */
  private @Nullable Form natural(Node node) {
    Map<Form, Integer> forms = locals.get(node);
    return forms == null ? null : forms.keySet().iterator().next();
  }

  @Override
  public boolean isMask(Node node) {
    Form form = natural(node);
    return form != null && form.isMask();
  }

  void define(Node node, Form form) {
    locals.computeIfAbsent(node, _ -> new LinkedHashMap<>()).put(form, code.keep(form.type()));
  }

  /** A value has a mask of floats only if it was made so. */
  void push(Node node, Form form) {
    Form natural = natural(node);
    Integer local = locals.getOrDefault(node, Map.of()).get(form);
    if (local != null) {
      code.out.loadLocal(local);
      if (node.is(Control.PHI) && !form.isMask()) {
        castExactly(form);
      }
      return;
    }
    if (form.isMask()) {
      push(node, Form.INTS);
      signs();
    } else if (natural == null) {
      spread(node.isConstant() ? node.immediate() : node, form, () -> code.pushScalar(node));
    } else if (natural == form.mask()) {
      zero(form);
      spread(-1, form, () -> code.out.push(-1));
      blend(node, form);
    } else {
      push(node, form.other());
      reinterpret(form);
    }
    if (natural != null) {
      code.out.dup();
      define(node, form);
    }
  }

  /**
   * Tells C2 the class of a phi. It would otherwise ask the profiles that all kernels share inside
   * the Vector API, and box the phi once those had seen a third kind of vector.
   */
  private void castExactly(Form form) {
    constants.pushClass(code.out, form.type());
    code.out.swap();
    code.call(
        Type.getType(Class.class), "cast", Type.getType(Object.class), Type.getType(Object.class));
    code.out.checkCast(form.type());
  }

  void species(Form form) {
    code.out.getStatic(form.vector().type(), "SPECIES_PREFERRED", SPECIES);
  }

  void operator(String name, Type type) {
    code.out.getStatic(VectorApi.OPERATORS, name, type);
  }

  void broadcast(Form form, Runnable pushBits) {
    species(form);
    pushBits.run();
    Type element = form == Form.INTS ? Type.INT_TYPE : Type.FLOAT_TYPE;
    if (form == Form.FLOATS) {
      ScalarPrimitives.toFloat(code.out);
    }
    code.out.invokeStatic(
        form.type(), new Method("broadcast", form.type(), new Type[] {SPECIES, element}));
  }

  /** Pushes ints that are the same in every iteration, and makes them once for each key. */
  void once(Object key, Runnable make) {
    once(new Broadcast(key, Form.INTS), make);
  }

  private void once(Broadcast key, Runnable make) {
    Integer local = broadcasts.get(key);
    if (local == null) {
      make.run();
      local = code.keep(key.form.type());
      broadcasts.put(key, local);
    }
    code.out.loadLocal(local);
  }

  private void zero(Form form) {
    spread(0, form, () -> code.out.push(0));
  }

  /**
   * C2 repeats a plain broadcast at every use. One that it sees reinterpreted moves out of the
   * loops, into a register if one is free.
   */
  void spread(Object scalar, Form form, Runnable pushBits) {
    once(
        new Broadcast(scalar, form),
        () -> {
          broadcast(form.other(), pushBits);
          reinterpret(form);
        });
  }

  /**
   * Reads the numbers of the lanes of so many vectors. C2 would not hoist that out of a loop which
   * stores anything.
   */
  void fetchLaneNumbers(int vectors) {
    for (int vector = 0; vector < vectors; vector++) {
      int first = vector * VectorApi.LANES;
      constants.pushLanes(code.out, INT_VECTOR, lane -> first + lane);
      reinterpret(Form.FLOATS);
      broadcasts.put(
          new Broadcast(new LaneNumbers(vector), Form.FLOATS), code.keep(VectorApi.FLOAT_VECTOR));
    }
  }

  void pushLaneNumbers(int vector) {
    code.out.loadLocal(
        Objects.requireNonNull(
            broadcasts.get(new Broadcast(new LaneNumbers(vector), Form.FLOATS))));
    reinterpret(Form.INTS);
  }

  /** Takes ints, and gives the mask of the negative ones. */
  void signs() {
    operator("LT", VectorApi.COMPARISON);
    zero(Form.INTS);
    code.call(INT_VECTOR, "compare", MASK, VectorApi.COMPARISON, VECTOR);
  }

  void reinterpret(Form form) {
    code.call(
        form.other().type(),
        form == Form.INTS ? "reinterpretAsInts" : "reinterpretAsFloats",
        form.type());
  }

  /** Takes two vectors, and gives the second where a condition holds. */
  void blend(Node condition, Form form) {
    push(condition, form.mask());
    blend(form);
  }

  /** Takes two vectors of ints, and gives the second in some lanes. */
  void blendLanes(IntPredicate which) {
    constants.pushMask(code.out, which);
    blend(Form.INTS);
  }

  /** Takes ints, and gives each lane those of another. */
  void rearrange(IntUnaryOperator source) {
    constants.pushLanes(code.out, VectorApi.SHUFFLE, source);
    code.call(INT_VECTOR, "rearrange", INT_VECTOR, VectorApi.SHUFFLE);
  }

  private void blend(Form form) {
    code.call(form.type(), "blend", form.type(), VECTOR, MASK);
  }

  /** Takes two vectors of ints, and gives what an operator makes of them. */
  void combine(String name) {
    operator(name, name.equals("SUB") ? VectorApi.BINARY : VectorApi.ASSOCIATIVE);
    code.out.swap();
    code.call(INT_VECTOR, "lanewise", INT_VECTOR, VectorApi.BINARY, VECTOR);
  }

  /** Takes two vectors of ints, and gives a mask. */
  void compare(String name) {
    operator(name, VectorApi.COMPARISON);
    code.out.swap();
    code.call(INT_VECTOR, "compare", MASK, VectorApi.COMPARISON, VECTOR);
  }

  void fromArray(int array, Runnable offset) {
    species(Form.INTS);
    code.out.loadLocal(array);
    offset.run();
    code.out.invokeStatic(
        INT_VECTOR,
        new Method("fromArray", INT_VECTOR, new Type[] {SPECIES, Code.INTS, Type.INT_TYPE}));
  }

  @Override
  public void load(Node node, int array, Runnable lane) {
    fromArray(array, lane);
    define(node, Form.INTS);
  }

  @Override
  public void store(@Nullable Node node, int array, Runnable lane) {
    if (node == null) {
      broadcast(Form.INTS, () -> code.out.push(0));
    } else {
      push(node, Form.INTS);
    }
    intoArray(array, lane);
  }

  /** Takes ints. */
  void intoArray(int array, Runnable offset) {
    code.out.loadLocal(array);
    offset.run();
    code.call(INT_VECTOR, "intoArray", Type.VOID_TYPE, Code.INTS, Type.INT_TYPE);
  }

  @Override
  public void gather(LoadGroup group, Runnable lane, List<LaneCode> copies) {
    if (group.pattern().shape() == LoadPattern.Shape.NEIGHBOURS) {
      new NeighbourLoads(code, this, group.pattern().key().get(0), group.pattern().key().get(1))
          .write();
    } else {
      new VectorLoads(code, Words.map(copies, VectorCode.class::cast), group).write(lane);
    }
  }

  @Override
  public void any(Node node, List<LaneCode> copies) {
    Form form = isMask(node) ? Objects.requireNonNull(natural(node)) : Form.INTS;
    push(node, form);
    for (LaneCode copy : copies.subList(1, copies.size())) {
      ((VectorCode) copy).push(node, form);
      code.call(form.type(), "or", form.type(), form.isMask() ? MASK : VECTOR);
    }
    if (!form.isMask()) {
      signs();
    }
    code.call(MASK, "anyTrue", Type.BOOLEAN_TYPE);
  }

  @Override
  public void startPhi(Node phi, Node next) {
    Form form = VectorOperator.givesFloats(next) ? Form.FLOATS : Form.INTS;
    push(phi.input(0), form);
    define(phi, form);
  }

  @Override
  public void updatePhi(Node phi, Node next) {
    Form form = Objects.requireNonNull(natural(phi));
    push(next, form);
    code.out.storeLocal(Objects.requireNonNull(Objects.requireNonNull(locals.get(phi)).get(form)));
  }

  @Override
  public Runnable checkpoint() {
    Map<Node, Map<Form, Integer>> saved = new HashMap<>();
    locals.forEach((node, forms) -> saved.put(node, new LinkedHashMap<>(forms)));
    Set<Broadcast> spread = Set.copyOf(broadcasts.keySet());
    return () -> {
      locals = saved;
      broadcasts.keySet().retainAll(spread);
    };
  }

  @Override
  public void compute(Node node) {
    if (node.op() instanceof Prim prim && prim != Prim.UMUL_HIGH) {
      define(
          node,
          prim == Prim.SELECT
              ? select(node)
              : node.inputs().stream().anyMatch(this::isMask) && VectorOperator.isLogical(prim)
                  ? logic(node, prim)
                  : apply(node, prim));
      return;
    }
    if (node.is(Assumption.SMALL)) {
      push(node.input(0), Form.FLOATS);
      define(node, Form.FLOATS);
      return;
    }
    if (node.op() instanceof Paired paired) {
      new PairedCode(code, this).apply(node, paired.op());
    } else if (node.is(Prim.UMUL_HIGH)) {
      new PairedCode(code, this).timesHigh(node);
    } else if (node.is(Basic.ZIP)) {
      new PairedCode(code, this)
          .zip(
              node.immediate(),
              () -> push(node.input(0), Form.INTS),
              () -> push(node.input(1), Form.INTS));
    } else {
      push(node.input(0), Form.INTS);
    }
    define(node, Form.INTS);
  }

  private Form select(Node node) {
    Node condition = node.input(0);
    Form form = isMask(condition) ? Objects.requireNonNull(natural(condition)).vector() : Form.INTS;
    push(node.input(2), form);
    push(node.input(1), form);
    blend(condition, form);
    return form;
  }

  /** Keeps truth values as masks where both operands are. */
  private Form logic(Node node, Prim prim) {
    Node mask = node.input(isMask(node.input(0)) ? 0 : 1);
    Node other = node.input(isMask(node.input(0)) ? 1 : 0);
    Form form = Objects.requireNonNull(natural(mask));
    if (prim == Prim.XOR && other.isConstant(-1)) {
      push(mask, form);
      code.call(MASK, "not", MASK);
    } else if (prim != Prim.XOR && natural(other) == form) {
      push(mask, form);
      push(other, form);
      code.call(MASK, prim == Prim.AND ? "and" : "or", MASK, MASK);
    } else if (prim == Prim.AND && mask.is(Prim.XOR) && natural(mask.input(0)) == form) {
      // The mask is a negation, which swapping the blend's sides spares.
      push(other, form.vector());
      zero(form.vector());
      blend(mask.input(0), form.vector());
      return form.vector();
    } else if (prim == Prim.AND) {
      zero(form.vector());
      push(other, form.vector());
      blend(mask, form.vector());
      return form.vector();
    } else {
      return apply(node, prim);
    }
    return form;
  }

  private Form apply(Node node, Prim prim) {
    VectorOperator operator = VectorOperator.of(prim);
    Type owner = operator.operands().type();
    push(node.input(0), operator.operands());
    operator(operator.name(), operator.type());
    if (operator.type().equals(VectorApi.CONVERSION)) {
      code.out.push(0);
      code.call(owner, "convert", VECTOR, VectorApi.CONVERSION, Type.INT_TYPE);
      code.out.checkCast(operator.result().type());
    } else if (VectorOperator.isShift(prim) && natural(node.input(1)) == null) {
      code.pushScalar(node.input(1));
      code.call(owner, "lanewise", owner, VectorApi.BINARY, Type.INT_TYPE);
    } else {
      node.inputs().subList(1, node.inputCount()).forEach(in -> push(in, operator.operands()));
      code.call(
          owner,
          operator.method(),
          operator.result().type(),
          operator.arguments(node.inputCount()));
    }
    return operator.result();
  }
}
