package dev.spirvana.jit.internal.kernel;

import static dev.spirvana.jit.internal.kernel.VectorApi.FLOAT_VECTOR;
import static dev.spirvana.jit.internal.kernel.VectorApi.INT_VECTOR;
import static dev.spirvana.jit.internal.kernel.VectorApi.MASK;
import static dev.spirvana.jit.internal.kernel.VectorApi.SPECIES;
import static dev.spirvana.jit.internal.kernel.VectorApi.VECTOR;

import dev.spirvana.ir.Basic;
import dev.spirvana.ir.Node;
import dev.spirvana.ir.Prim;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.Method;

/**
 * One vector of lanes, as direct calls of the Vector API with constant species and operators. Any
 * helper that took or gave a vector would box it once C2 stopped inlining.
 */
final class VectorCode implements LaneCode {
  /**
   * The types that a value can have. Converting between the two kinds of vector, or of mask, costs
   * no instruction.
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

    Type type() {
      return isMask() ? MASK : this == INTS ? INT_VECTOR : FLOAT_VECTOR;
    }
  }

  private final Code code;
  private final IntConsumer pushQuadShuffle;
  private final VectorLoads loads;

  /**
   * For each value, the local of each form that it has; the first is the one that it was made in.
   */
  private Map<Node, Map<Form, Integer>> locals = new HashMap<>();

  VectorCode(Code code, IntConsumer pushQuadShuffle) {
    this.code = code;
    this.pushQuadShuffle = pushQuadShuffle;
    this.loads = new VectorLoads(code, this);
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

  private boolean isMask(Node node) {
    Form form = natural(node);
    return form != null && form.isMask();
  }

  void define(Node node, Form form) {
    locals.computeIfAbsent(node, unused -> new LinkedHashMap<>()).put(form, code.keep(form.type()));
  }

  void push(Node node, Form form) {
    Form natural = natural(node);
    Integer local = locals.getOrDefault(node, Map.of()).get(form);
    if (local != null) {
      code.out.loadLocal(local);
      return;
    }
    if (natural == null && !form.isMask()) {
      broadcast(form, () -> code.pushScalar(node));
    } else if (form.isMask() && isMask(node)) {
      push(node, Objects.requireNonNull(natural));
      species(form);
      code.call(MASK, "cast", MASK, SPECIES);
    } else if (form == Form.INT_MASK) {
      push(node, Form.INTS);
      operator("LT", VectorApi.COMPARISON);
      zero(Form.INTS);
      code.call(INT_VECTOR, "compare", MASK, VectorApi.COMPARISON, VECTOR);
    } else if (form == Form.FLOAT_MASK) {
      push(node, Form.INT_MASK);
      species(form);
      code.call(MASK, "cast", MASK, SPECIES);
    } else if (form == Form.INTS && isMask(node)) {
      zero(Form.INTS);
      broadcast(Form.INTS, () -> code.out.push(-1));
      blend(node, Form.INTS);
    } else {
      Form other = form == Form.INTS ? Form.FLOATS : Form.INTS;
      push(node, other);
      code.call(
          other.type(),
          form == Form.INTS ? "reinterpretAsInts" : "reinterpretAsFloats",
          form.type());
    }
    code.out.dup();
    define(node, form);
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

  private void zero(Form form) {
    broadcast(form, () -> code.out.push(0));
  }

  /** Takes two vectors, and gives the second where a condition holds. */
  private void blend(Node condition, Form form) {
    push(condition, form.mask());
    code.call(form.type(), "blend", form.type(), VECTOR, MASK);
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
      zero(Form.INTS);
    } else {
      push(node, Form.INTS);
    }
    code.out.loadLocal(array);
    lane.run();
    code.call(INT_VECTOR, "intoArray", Type.VOID_TYPE, Code.INTS, Type.INT_TYPE);
  }

  @Override
  public void gather(List<Node> group, int slope) {
    loads.write(group, slope);
  }

  @Override
  public void any(Node node) {
    push(node, isMask(node) ? Objects.requireNonNull(natural(node)) : Form.INT_MASK);
    code.call(MASK, "anyTrue", Type.BOOLEAN_TYPE);
  }

  @Override
  public void startPhi(Node phi, Node next) {
    Form form =
        next.op() instanceof Prim prim && VectorOperator.of(prim).result() == Form.FLOATS
            ? Form.FLOATS
            : Form.INTS;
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
    return () -> locals = saved;
  }

  @Override
  public void compute(Node node) {
    if (node.op() instanceof Prim prim) {
      define(
          node,
          prim == Prim.SELECT
              ? select(node)
              : node.inputs().stream().anyMatch(this::isMask) && VectorOperator.isLogical(prim)
                  ? logic(node, prim)
                  : apply(node, prim));
      return;
    }
    push(node.input(0), Form.INTS);
    if (node.is(Basic.QUAD)) {
      pushQuadShuffle.accept(node.immediate());
      code.call(INT_VECTOR, "rearrange", INT_VECTOR, VectorApi.SHUFFLE);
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
    } else if (prim != Prim.XOR && isMask(other)) {
      push(mask, form);
      push(other, form);
      code.call(MASK, prim == Prim.AND ? "and" : "or", MASK, MASK);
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
      Type[] arguments = new Type[node.inputCount()];
      arguments[0] =
          operator.type().equals(VectorApi.ASSOCIATIVE) ? VectorApi.BINARY : operator.type();
      for (int i = 1; i < node.inputCount(); i++) {
        push(node.input(i), operator.operands());
        arguments[i] = VECTOR;
      }
      code.call(
          owner,
          operator.result().isMask() ? "compare" : "lanewise",
          operator.result().type(),
          arguments);
    }
    return operator.result();
  }
}
