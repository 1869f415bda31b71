#include <string>
#include <utility>

#include "families.hpp"

namespace lawsmith::simd {
namespace {

constexpr auto one_if = [](auto mask) { return select(mask, 1, 0); };
constexpr auto sign = [](auto x) { return select(abs(x) > 0, copysign(1, x), x); };
constexpr auto smaller = [](auto x, auto y) { return unless_nan(select(y < x, y, x), y); };
constexpr auto larger = [](auto x, auto y) { return unless_nan(select(y > x, y, x), y); };

constexpr auto modulo = [](auto x, auto y) {
  const auto rest = fmod(x, y);
  return copysign(select((rest != 0) & ((rest < 0) ^ (y < 0)), rest + y, rest), y);
};

/// An operator that is 1 where `Holds` is true of its two arguments, and otherwise 0.
template <class Holds>
void add_test(Operators operators, const std::string& name, const std::string& condition,
              Facts facts, Holds /*holds*/) {
  facts.non_negative = true;
  facts.smooth = false;
  facts.units = UnitRule::compares;
  operators.add(
      {.name = name, .help = "1 if " + condition + ", otherwise 0", .facts = std::move(facts)},
      [](auto x, auto y) { return unless_nan(one_if(Holds{}(x, y)), x, y); }, slope<0>, slope<0>);
}

void add_logic(Operators operators) {
  const Facts symmetric = {.commutative = true};
  const Facts connective = {.commutative = true, .associative = true};
  add_test(operators, "less", "x < y", {}, [](auto x, auto y) { return x < y; });
  add_test(operators, "less_equal", "x <= y", {}, [](auto x, auto y) { return x <= y; });
  add_test(operators, "greater", "x > y", {}, [](auto x, auto y) { return x > y; });
  add_test(operators, "greater_equal", "x >= y", {}, [](auto x, auto y) { return x >= y; });
  add_test(operators, "equal", "x = y", symmetric, [](auto x, auto y) { return x == y; });
  add_test(operators, "not_equal", "x differs from y", symmetric,
           [](auto x, auto y) { return x != y; });
  add_test(operators, "and", "x > 0 and y > 0", connective,
           [](auto x, auto y) { return (x > 0) & (y > 0); });
  add_test(operators, "or", "x > 0 or y > 0", connective,
           [](auto x, auto y) { return (x > 0) | (y > 0); });
  operators.add(
      {.name = "where",
       .help = "where(condition, a, b) is a if condition > 0, otherwise b",
       .facts = {.smooth = false, .units = UnitRule::chooses}},
      [](auto test, auto a, auto b) { return unless_nan(select(test > 0, a, b), test, a, b); },
      slope<0>, [](auto test, auto...) { return one_if(test > 0); },
      [](auto test, auto...) { return one_if(test <= 0); });
}

void add_steps(Operators operators) {
  const Facts step = {.idempotent = true, .smooth = false};
  const Facts odd_step = {.idempotent = true, .smooth = false, .parity = Parity::odd};
  Facts of_sign = odd_step;
  of_sign.units = UnitRule::compares;
  operators.add(
      {.name = "sign", .help = "-1, 0 or 1, as x is negative, zero or positive", .facts = of_sign},
      sign, slope<0>);
  operators.add(
      {.name = "floor", .help = "The largest integer that is at most x", .facts = step},
      [](auto x) { return floor(x); }, slope<0>);
  operators.add(
      {.name = "ceil", .help = "The smallest integer that is at least x", .facts = step},
      [](auto x) { return ceil(x); }, slope<0>);
  operators.add(
      {.name = "round",
       .help = "The nearest integer; a half goes to the even one",
       .facts = odd_step},
      [](auto x) { return round(x); }, slope<0>);
  operators.add({.name = "mod",
                 .help = "x - y*floor(x/y), which has the sign of y; NaN if y is 0",
                 .facts = {.smooth = false, .units = UnitRule::alike}},
                modulo, slope<1>, [](auto x, auto y, auto f) { return round((f - x) / y); });
}

/// At a tie, the whole derivative goes to the earlier argument.
void add_corners(Operators operators) {
  const Facts extremum = {
      .commutative = true, .associative = true, .idempotent = true, .units = UnitRule::alike};
  operators.add(
      {.name = "abs",
       .help = "The absolute value",
       .role = Role::absolute_value,
       .facts = {.idempotent = true, .non_negative = true, .parity = Parity::even}},
      [](auto x) { return abs(x); }, [](auto x, auto) { return sign(x); });
  operators.add(
      {.name = "relu",
       .help = "max(x, 0)",
       .facts = {.idempotent = true, .non_negative = true, .units = UnitRule::alike}},
      [](auto x) { return select(x < 0, 0, x); }, [](auto x, auto) { return one_if(x > 0); });
  constexpr auto is_first = [](auto x, auto, auto f) { return one_if(f == x); };
  constexpr auto is_second = [](auto x, auto, auto f) { return one_if(f != x); };
  operators.add({.name = "min", .help = "The smaller of x and y", .facts = extremum}, smaller,
                is_first, is_second);
  operators.add({.name = "max", .help = "The larger of x and y", .facts = extremum}, larger,
                is_first, is_second);
  operators.add(
      {.name = "clamp",
       .help = "clamp(x, low, high) is min(max(x, low), high)",
       .facts = {.units = UnitRule::alike}},
      [](auto x, auto low, auto high) { return smaller(larger(x, low), high); },
      [](auto x, auto low, auto high, auto) { return one_if((x >= low) & (x <= high)); },
      [](auto x, auto low, auto high, auto) { return one_if((x < low) & (low <= high)); },
      [](auto x, auto low, auto high, auto) { return one_if((x > high) | (low > high)); });
}

}  // namespace

void add_piecewise(Operators operators) {
  add_corners(operators);
  add_steps(operators);
  add_logic(operators);
}

}  // namespace lawsmith::simd
