package dev.spirvana.semantics;

import dev.spirvana.ir.Int;
import java.util.List;

/** What an instruction does: it may access memory, and gives the words of its result. */
@FunctionalInterface
public interface Meaning {
  List<Int> apply(Operands in);
}
