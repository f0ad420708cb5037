package dev.spirvana.semantics;

import dev.spirvana.ir.Builder;
import dev.spirvana.ir.Int;
import dev.spirvana.model.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Small operations on lists of words and components. */
public final class Words {
  private Words() {}

  /** A function of three arguments. */
  @FunctionalInterface
  public interface Ternary<T> {
    T apply(T a, T b, T c);
  }

  public static List<Int> constants(Builder builder, int[] bits) {
    return generate(bits.length, i -> builder.integer(bits[i]));
  }

  public static <T> List<T> generate(int count, IntFunction<T> element) {
    List<T> list = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      list.add(element.apply(i));
    }
    return list;
  }

  public static <T, R> List<R> map(List<T> list, Function<T, R> function) {
    return generate(list.size(), i -> function.apply(list.get(i)));
  }

  public static <T, U, R> List<R> zip(List<T> a, List<U> b, BiFunction<T, U, R> function) {
    return generate(a.size(), i -> function.apply(a.get(i), b.get(i)));
  }

  public static <T> List<T> zip(List<T> a, List<T> b, List<T> c, Ternary<T> function) {
    return generate(a.size(), i -> function.apply(a.get(i), b.get(i), c.get(i)));
  }

  public static <T> T reduce(List<T> list, BinaryOperator<T> function) {
    T result = list.get(0);
    for (T element : list.subList(1, list.size())) {
      result = function.apply(result, element);
    }
    return result;
  }

  public static <T> List<T> concat(List<T> a, List<T> b) {
    List<T> both = new ArrayList<>(a);
    both.addAll(b);
    return both;
  }

  /** Groups words into numbers, extending narrow ones. */
  public static List<Int> components(Type.Scalar type, List<Int> words, boolean signed) {
    if (type.width() == 64) {
      return generate(words.size() / 2, i -> words.get(2 * i).withHigh(words.get(2 * i + 1)));
    }
    return signed && type.width() < 32
        ? map(words, word -> word.field(0, type.width(), true))
        : words;
  }

  /** The reverse of {@link #components}, which cuts or zero-extends each to the type's width. */
  public static List<Int> flatten(Type.Scalar type, List<Int> components) {
    List<Int> words = new ArrayList<>();
    for (Int component : components) {
      words.add(
          type.width() < 32 ? component.low().field(0, type.width(), false) : component.low());
      if (type.width() == 64) {
        words.add(component.widen(false).high());
      }
    }
    return words;
  }
}
