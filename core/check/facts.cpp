#include <fmt/format.h>

#include <cmath>

#include "base/strings.hpp"
#include "check/compare.hpp"
#include "check/kernels.hpp"
#include "check/kinds.hpp"
#include "lawsmith/error.hpp"

namespace lawsmith::check {
namespace {

/// A value, with the text that shows how it came about.
struct Term {
  double value;
  std::string text;

  Term(double number) : value(number), text(fmt::format("{}", number)) {}
  Term(double result, std::string how) : value(result), text(std::move(how)) {}
};

Term applied(const Operator& record, const std::vector<Term>& arguments) {
  if (arguments.size() != record.arity) {
    throw Fault(fmt::format("that needs {}, and {} takes {}",
                            core::counted(arguments.size(), "argument"), record.name,
                            record.arity));
  }
  Point point;
  std::vector<std::string> texts;
  for (const Term& argument : arguments) {
    point.push_back(argument.value);
    texts.push_back(argument.text);
  }
  return {Output{&record}(point), fmt::format("{}({})", record.name, core::join(texts))};
}

void require_equal(const Term& left, const Term& right, double tolerance = 1e-8) {
  if (agree(left.value, right.value, tolerance)) return;
  const bool is_number = right.text == Term(right.value).text;
  throw Fault(fmt::format("{} is {}, {} {}", left.text, left.value,
                          is_number ? "not" : "but " + right.text + " is", right.value));
}

/// Facts hold wherever the operator is defined.
void require_equal_if_defined(const Term& left, const Term& right) {
  if (std::isfinite(left.value) && std::isfinite(right.value)) require_equal(left, right);
}

const Operator& operator_named(const std::string& name, const Language& language) {
  if (const auto id = language.find(name)) return language[*id];
  throw Fault("no operator is called " + core::in_quotes(name));
}

/// f(g(x)) = x, but for what rounding g(x) loses, as where g is nearly flat.
void check_undoes(const Operator& f, const Operator& g, double x) {
  const Term inner = applied(g, {x});
  const Term outer = applied(f, {inner});
  const double nudged = applied(f, {inner.value * (1 + 1e-14)}).value;
  if (std::isfinite(outer.value) && agree(outer.value, nudged, 1e-8)) require_equal(outer, x);
}

void check_role(const Operator& record, double x, double y) {
  const auto is = [&](const std::vector<Term>& arguments, double expected) {
    const Term actual = applied(record, arguments);
    if (std::isfinite(actual.value) || std::isfinite(expected)) require_equal(actual, expected);
  };
  switch (record.role) {
    case Role::none:
      return;
    case Role::sum:
      return is({x, y}, x + y);
    case Role::difference:
      return is({x, y}, x - y);
    case Role::product:
      return is({x, y}, x * y);
    case Role::quotient:
      return is({x, y}, x / y);
    case Role::power:
      return is({x, y}, std::pow(x, y));
    case Role::negation:
      return is({x}, -x);
    case Role::fixed_power:
      return is({x}, std::pow(x, record.facts.exponent));
    case Role::exponential:
      return is({x}, std::exp(x));
    case Role::logarithm:
      return is({x}, std::log(x));
    case Role::absolute_value:
      return is({x}, std::abs(x));
  }
}

/// Closes in on the steepest place between `low` and `high`. At a jump the values on both sides
/// settle and stay apart; at a pole or a cusp they do not settle.
void look_for_jump(const Output& f, Point low, Point high) {
  std::pair<double, double> ends{f(low), f(high)};
  std::pair<double, double> earlier;
  for (int halving = 0; halving < 44; ++halving) {
    if (halving == 30) earlier = ends;
    Point middle = low;
    for (std::size_t i = 0; i < low.size(); ++i) middle[i] = (low[i] + high[i]) / 2;
    const double value = f(middle);
    if (!std::isfinite(value + ends.first + ends.second)) return;
    const bool in_first_half = std::abs(value - ends.first) > std::abs(value - ends.second);
    (in_first_half ? high : low) = middle;
    (in_first_half ? ends.second : ends.first) = value;
  }
  if (agree(ends.first, ends.second, 1e-3) || !agree(ends.first, earlier.first, 1e-6) ||
      !agree(ends.second, earlier.second, 1e-6)) {
    return;
  }
  throw Fault(fmt::format("{} is {}, but {} is {}. Declare `.smooth = false`", f.describe(low),
                          ends.first, f.describe(high), ends.second));
}

}  // namespace

Trials fact_trials(const Operator& record, const Language& language, std::uint64_t seed) {
  const Facts& facts = record.facts;
  const auto f = [&record](auto... arguments) { return applied(record, {arguments...}); };
  Trials trials;
  // A law takes a point with an entry for each argument, and at least three.
  const auto claim = [&](bool declared, std::string name, std::function<void(const Point&)> law) {
    if (!declared) return;
    trials.push_back({std::move(name), [&record, law = std::move(law), seed] {
                        const std::size_t size = std::max<std::size_t>(record.arity, 3);
                        for (const Point& point : ordinary_points(size, seed)) law(point);
                      }});
  };
  const auto all = [&record](Point x) {
    x.resize(record.arity);
    return applied(record, {x.begin(), x.end()});
  };

  claim(record.role != Role::none, "role", [&](const Point& x) { check_role(record, x[0], x[1]); });
  claim(facts.commutative, "commutative", [&, all](const Point& x) {
    for (std::size_t i = 1; i < record.arity; ++i) {
      Point swapped = x;
      std::swap(swapped[0], swapped[i]);
      require_equal(all(x), all(swapped));
    }
  });
  claim(facts.associative, "associative", [f](const Point& x) {
    require_equal_if_defined(f(f(x[0], x[1]), x[2]), f(x[0], f(x[1], x[2])));
  });
  claim(facts.idempotent, "idempotent", [&, f](const Point& x) {
    if (record.arity == 1) return require_equal_if_defined(f(f(x[0])), f(x[0]));
    require_equal_if_defined(f(x[0], x[0]), x[0]);
  });
  claim(facts.non_negative, "non_negative", [all](const Point& x) {
    if (all(x).value < 0) throw Fault(fmt::format("{} is {}", all(x).text, all(x).value));
  });
  claim(facts.parity != Parity::none, "parity", [&, f](const Point& x) {
    const Term plain = f(x[0]);
    if (x[0] == 0 && !std::isfinite(plain.value)) return;
    require_equal(f(-x[0]),
                  facts.parity == Parity::even ? plain : Term(-plain.value, "-" + plain.text));
  });
  claim(facts.identity.has_value(), "identity",
        [&, f](const Point& x) { require_equal_if_defined(f(x[0], *facts.identity), x[0]); });
  // The offset keeps clear of the jumps and poles that a periodic function has at round numbers.
  constexpr double offset = 0.001;
  claim(facts.period != 0, "period", [&, f](const Point& x) {
    require_equal_if_defined(f(x[0] + offset + facts.period), f(x[0] + offset));
  });
  claim(!facts.quarter_turn.empty(), "quarter_turn", [&, f](const Point& x) {
    require_equal_if_defined(
        f(x[0] + offset + facts.period / 4),
        applied(operator_named(facts.quarter_turn, language), {x[0] + offset}));
  });
  claim(!facts.undoes.empty(), "undoes", [&](const Point& x) {
    check_undoes(record, operator_named(facts.undoes, language), x[0]);
  });
  claim(facts.smooth, "smooth", [&](Point low) {
    low.resize(record.arity);
    Point high = low;
    for (std::size_t i = 0; i < high.size(); ++i) high[i] += 0.3 / static_cast<double>(i + 1);
    look_for_jump({&record}, low, high);
  });
  return trials;
}

}  // namespace lawsmith::check
