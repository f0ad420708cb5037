package dev.spirvana.debugger.info;

import dev.spirvana.model.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function or a block of the source. Compared by identity. */
public final class Scope {
  /** A variable of the source, and the id by which the code's notes refer to it. */
  public record Local(int id, String name, Type type, int line) {}

  private final String function;
  private final @Nullable Scope parent;
  private final List<Local> locals = new ArrayList<>();

  Scope(String function, @Nullable Scope parent) {
    this.function = function;
    this.parent = parent;
  }

  /** The name of the function that it is or lies in. */
  public String function() {
    return function;
  }

  void declare(Local local) {
    locals.add(local);
  }

  /** Its variables and those of the blocks around it, the outermost first. */
  public List<Local> locals() {
    List<Local> all = new ArrayList<>();
    for (Scope scope = this; scope != null; scope = scope.parent) {
      all.addAll(0, scope.locals);
    }
    return all;
  }
}
