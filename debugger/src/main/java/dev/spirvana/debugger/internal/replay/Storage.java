package dev.spirvana.debugger.internal.replay;

import dev.spirvana.batch.Batch;
import dev.spirvana.batch.Region;
import dev.spirvana.check.Lanes;
import dev.spirvana.debugger.value.Absent;
import dev.spirvana.debugger.value.LiveValue;
import dev.spirvana.debugger.value.Parts;
import dev.spirvana.debugger.value.Stored;
import dev.spirvana.debugger.value.Texels;
import dev.spirvana.interpreter.Machine;
import dev.spirvana.ir.Address;
import dev.spirvana.model.Layout;
import dev.spirvana.model.ShaderModule;
import dev.spirvana.model.Type;
import dev.spirvana.model.Variable;
import dev.spirvana.program.Harness;
import dev.spirvana.program.Signature;
import dev.spirvana.semantics.AccessChains;
import dev.spirvana.semantics.VariableMap;
import dev.spirvana.spirv.Op;
import dev.spirvana.spirv.StorageClass;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Reads the values that one lane of a machine sees. */
public final class Storage {
  private final Machine machine;
  private final ShaderModule module;
  private final Batch batch;
  private final IntFunction<List<Integer>> workgroups;
  private int lane;

  Storage(Machine machine, int lane) {
    this.machine = machine;
    this.module = machine.program().entry().module();
    this.batch = machine.frame().batch();
    this.workgroups =
        Lanes.evaluator(batch, builder -> List.of(machine.program().harness().workgroup(builder)));
    this.lane = lane;
  }

  public int lane() {
    return lane;
  }

  void follow(int other) {
    lane = other;
  }

  /**
   * The value of an id or, for a variable or a pointer, the value behind it. Results are copied;
   * memory is read when asked.
   */
  public LiveValue of(int id) {
    if (module.definition(id).op() == Op.Variable) {
      return variable(module.variable(id), lane);
    }
    Type type = module.typeOf(id);
    int[] words = machine.words(id, lane);
    if (type instanceof Type.Pointer pointer
        && !module.isConstant(id)
        && pointer.storage() != StorageClass.PhysicalStorageBuffer) {
      Layout layout = AccessChains.layout(module, id);
      return words[2] == 0
          ? new Absent(layout.type())
          : behind(layout, pointer.storage(), words[0], words[1], lane);
    }
    return AccessChains.isHandle(type) ? handle(type, words[0]) : Stored.of(type, words);
  }

  /** Whether a variable has a place in this run. */
  public boolean has(Variable variable) {
    return variable.isResource()
        ? !machine.program().signature().slots(variable).isEmpty()
        : machine.variables().isPrivate(variable.id())
            || machine.program().entry().variables().contains(variable);
  }

  /** A variable as any lane sees it. */
  public LiveValue variable(Variable variable, int viewer) {
    if (!has(variable)) {
      return new Absent(variable.type());
    }
    Harness harness = machine.program().harness();
    VariableMap map = machine.variables();
    StorageClass storage = variable.storage();
    Layout layout = module.layout(variable.type(), storage);
    if (isPrivate(storage)) {
      return behind(layout, storage, variable.id(), 4 * map.rows(variable.id()).first(), viewer);
    } else if (storage == StorageClass.Workgroup) {
      return behind(
          layout,
          storage,
          Batch.WORKGROUP,
          workgroup(viewer) * map.workgroupBytes() + map.workgroupOffset(variable.id()),
          viewer);
    } else if (variable.isResource()) {
      List<Signature.Slot> slots = machine.program().signature().slots(variable);
      return behind(
          layout,
          storage,
          slots.get(0).region(),
          AccessChains.isDescriptorArray(variable.type(), storage) ? slots.size() : 0,
          viewer);
    }
    List<Integer> place =
        Lanes.evaluator(
                batch,
                builder -> {
                  Address address = harness.locate(builder, variable);
                  return List.of(address.region(), address.index().plus(address.displacement()));
                })
            .apply(viewer);
    return behind(layout, storage, place.get(0), 4 * place.get(1), viewer);
  }

  /** Which of the batch's workgroups a lane is in. */
  public int workgroup(int member) {
    return workgroups.apply(member).get(0);
  }

  /** Whether the shader has killed, terminated or demoted the lane. */
  public boolean isDiscarded() {
    return machine.privateWord(VariableMap.DISCARDED, lane) != 0;
  }

  private boolean isPrivate(StorageClass storage) {
    return switch (storage) {
      case Function, Private -> true;
      case Input, Output -> !machine.program().harness().holds(storage);
      default -> false;
    };
  }

  /** In place of an offset, a pointer to an array of descriptors has the number that are bound. */
  private LiveValue behind(
      Layout layout, StorageClass storage, int number, int offset, int viewer) {
    Type type = layout.type();
    if (isPrivate(storage)) {
      return AccessChains.isHandle(type)
          ? handle(type, machine.privateWord(offset / 4, viewer))
          : new Stored(layout, row -> machine.privateWord(row, viewer), offset, 0);
    } else if (AccessChains.isDescriptorArray(type, storage)) {
      int each = type.child(0).flatLength();
      return new Parts(
          type,
          type.length() > 0 ? type.length() : offset / each,
          i -> behind(layout.child(i), storage, number + i * each, 0, viewer));
    }
    Region region = batch.region(number);
    return AccessChains.isHandle(type)
        ? handle(type, number)
        : new Stored(layout, region::get, offset, region.bytes());
  }

  private LiveValue handle(Type type, int number) {
    Type.Image image =
        type instanceof Type.SampledImage sampled
            ? sampled.image()
            : type instanceof Type.Image plain ? plain : null;
    for (List<Signature.Slot> slots : machine.program().signature().slots().values()) {
      for (Signature.Slot slot : slots) {
        Signature.ImageShape shape = slot.shape().image();
        if (slot.region() == number && shape != null && image != null) {
          return Texels.of(image, shape, batch.region(number));
        }
      }
    }
    return Stored.of(type);
  }
}
