package dev.spirvana.debugger.value;

import dev.spirvana.error.InvalidInputException;
import dev.spirvana.model.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads an {@link Expression} by recursive descent. */
final class ExpressionParser {
  /** Keeps the recursion of reading and of evaluating shallow. */
  private static final int MAX_LENGTH = 1000;

  private static final Pattern NAME = Pattern.compile("[\\p{L}_@$][\\p{L}\\w@$]*|%\\w+");
  private static final Pattern NUMBER =
      Pattern.compile(
          "0[xX](\\p{XDigit}{1,15})[uU]?|(\\d{1,18})[uU]?(?![\\w.])|((?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?)(lf|LF|[fF])?");
  private static final List<String> SWIZZLES = List.of("xyzw", "rgba", "stpq");

  /** From the loosest to the tightest; an operator comes before those that it starts with. */
  private static final List<List<String>> LEVELS =
      List.of(
          List.of("||"),
          List.of("&&"),
          List.of("==", "!="),
          List.of("<=", ">=", "<", ">"),
          List.of("+", "-"),
          List.of("*", "/", "%"));

  private final String text;
  private int at;

  ExpressionParser(String text) {
    if (text.length() > MAX_LENGTH) {
      throw new InvalidInputException("an expression has at most " + MAX_LENGTH + " characters");
    }
    this.text = text;
  }

  Expression whole() {
    Expression expression = binary(0);
    if (!text.substring(at).isBlank()) {
      throw expected("an operator");
    }
    return expression;
  }

  private Expression binary(int loosest) {
    Expression left = unary();
    for (int level = LEVELS.size() - 1; level >= loosest; level--) {
      for (Optional<String> operator = operator(level);
          operator.isPresent();
          operator = operator(level)) {
        left = combine(operator.get(), left, binary(level + 1));
      }
    }
    return left;
  }

  private Optional<String> operator(int level) {
    return LEVELS.get(level).stream().filter(this::accept).findFirst();
  }

  private static Expression combine(String operator, Expression left, Expression right) {
    return switch (operator) {
      case "||" -> names -> Operators.bool(left.holds(names) || right.holds(names));
      case "&&" -> names -> Operators.bool(left.holds(names) && right.holds(names));
      default -> names -> Operators.binary(operator, left.evaluate(names), right.evaluate(names));
    };
  }

  private Expression unary() {
    if (accept("-")) {
      Expression operand = unary();
      return names -> Operators.negate(operand.evaluate(names));
    } else if (accept("!")) {
      Expression operand = unary();
      return names -> Operators.bool(!operand.holds(names));
    }
    Expression path = primary();
    while (true) {
      if (accept(".")) {
        Expression whole = path;
        String member = name();
        path = names -> member(whole.evaluate(names), member);
      } else if (accept("[")) {
        for (Expression index : list("]")) {
          Expression whole = path;
          path = names -> element(whole.evaluate(names), index.evaluate(names));
        }
      } else {
        return path;
      }
    }
  }

  private Expression primary() {
    if (accept("(")) {
      Expression inner = binary(0);
      require(")");
      return inner;
    }
    Matcher number = match(NUMBER);
    if (number != null) {
      LiveValue value = literal(number);
      return names -> value;
    }
    String name = name();
    if (name.equals("true") || name.equals("false")) {
      return names -> Operators.bool(name.equals("true"));
    } else if (accept("(")) {
      return call(name, list(")"));
    }
    List<String> path = new ArrayList<>(List.of(name));
    while (accept(".")) {
      path.add(name());
    }
    return names -> variable(names, path);
  }

  private static LiveValue literal(Matcher number) {
    if (number.group(3) != null) {
      return Operators.real(
          "lf".equalsIgnoreCase(number.group(4)) ? Operators.DOUBLE : Operators.FLOAT,
          Double.parseDouble(number.group(3)));
    }
    return Operators.whole(
        number.group(1) != null
            ? Long.parseLong(number.group(1), 16)
            : Long.parseLong(number.group(2)));
  }

  private static Expression call(String name, List<Expression> arguments) {
    if (name.matches("[iubd]?vec" + arguments.size())) {
      return names ->
          Operators.vector(arguments.stream().map(argument -> argument.evaluate(names)).toList());
    }
    UnaryOperator<LiveValue> function = Operators.FUNCTIONS.get(name);
    if (function == null || arguments.size() != 1) {
      throw new InvalidInputException(
          "cannot call '"
              + name
              + "' so: an expression may call vecN with N numbers, and "
              + String.join(", ", new TreeSet<>(Operators.FUNCTIONS.keySet()))
              + " with one value");
    }
    return names -> function.apply(arguments.get(0).evaluate(names));
  }

  /** HLSL compilers put dots into the names of variables, so any start of a path may be one. */
  private static LiveValue variable(Expression.Names names, List<String> path) {
    for (int length = 1; length <= path.size(); length++) {
      Optional<LiveValue> found = names.find(String.join(".", path.subList(0, length)));
      if (found.isPresent()) {
        LiveValue value = found.get();
        for (String member : path.subList(length, path.size())) {
          value = member(value, member);
        }
        return value;
      }
    }
    throw new InvalidInputException("no variable '" + path.get(0) + "' is in scope here");
  }

  private static LiveValue member(LiveValue whole, String name) {
    for (String letters : SWIZZLES) {
      if (whole.type() instanceof Type.Vector
          && name.matches("[" + letters.substring(0, whole.length()) + "]{1,4}")) {
        return Operators.vector(name.chars().map(letters::indexOf).mapToObj(whole::child).toList());
      }
    }
    for (int i = 0; whole.type() instanceof Type.Struct && i < whole.length(); i++) {
      if (whole.childName(i).equals(name)) {
        return whole.child(i);
      }
    }
    throw new InvalidInputException(whole.type() + " has no member '" + name + "'");
  }

  private static LiveValue element(LiveValue whole, LiveValue index) {
    long position = Operators.number(index).longValue();
    if (position < 0 || position >= whole.length()) {
      throw new InvalidInputException(
          "index " + position + " is out of bounds: there are " + whole.length() + " elements");
    }
    return whole.child((int) position);
  }

  private List<Expression> list(String close) {
    List<Expression> items = new ArrayList<>();
    do {
      items.add(binary(0));
    } while (accept(","));
    require(close);
    return items;
  }

  private String name() {
    Matcher name = match(NAME);
    if (name == null) {
      throw expected("a name or a number");
    }
    return name.group();
  }

  private @Nullable Matcher match(Pattern pattern) {
    skipSpaces();
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher;
  }

  private boolean accept(String symbol) {
    skipSpaces();
    boolean found = text.startsWith(symbol, at);
    at += found ? symbol.length() : 0;
    return found;
  }

  private void require(String symbol) {
    if (!accept(symbol)) {
      throw expected("'" + symbol + "'");
    }
  }

  private void skipSpaces() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
  }

  private InvalidInputException expected(String what) {
    return new InvalidInputException(
        "expected " + what + " at column " + (at + 1) + " of '" + text + "'");
  }
}
