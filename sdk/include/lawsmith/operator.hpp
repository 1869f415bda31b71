#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lawsmith/kernel.hpp"
#include "lawsmith/plugin.hpp"
#include "lawsmith/traced.hpp"

namespace lawsmith {

/// The part that an operator plays in algebra. The parser, printer, simplifier and fitters ask by
/// role, never by name. The first six print as `+ - * / ^` and a leading `-`.
enum class Role : std::uint8_t {
  none,
  sum,
  difference,
  product,
  quotient,
  power,
  negation,
  fixed_power,  ///< x^Facts::exponent, NaN for a negative x unless the exponent is an integer.
  exponential,
  logarithm,  ///< The natural one.
  absolute_value,
};

enum class Parity : std::uint8_t { none, even, odd };

/// How an operator without a role acts on units. A defined one acts as its formula does.
enum class UnitRule : std::uint8_t {
  pure,      ///< Neither the arguments nor the result have a unit: `sin`.
  alike,     ///< The arguments share a unit, and the result has it: `max`.
  compares,  ///< The arguments share a unit, and the result has none: `less`.
  chooses,   ///< The first argument has any unit; the others and the result share one: `where`.
};

/// What holds for an operator wherever it is defined. Leaving a fact out is always safe.
struct Facts {
  bool commutative = false;
  bool associative = false;
  bool idempotent = false;         ///< f(f(x)) = f(x), or f(x, x) = x.
  bool non_negative = false;       ///< f >= 0.
  bool smooth = true;              ///< False if it jumps, as comparisons and rounding do.
  Parity parity = Parity::none;    ///< f(-x) = f(x), or -f(x).
  std::optional<double> identity;  ///< f(x, identity) = x.
  double exponent = 0;             ///< For Role::fixed_power.
  double period = 0;               ///< f(x + period) = f(x); 0 if there is none.
  std::string undoes;              ///< The name of a g with f(g(x)) = x: `sin` undoes `asin`.
  std::string quarter_turn;  ///< The name of a g with f(x + period/4) = g(x): `cos` for `sin`.
  UnitRule units = UnitRule::pure;
};

/// Everything that Lawsmith knows about one operator.
struct Operator {
  static constexpr std::string_view kind = "operator";

  std::string name;
  std::string help;
  std::size_t arity = 1;
  Role role = Role::none;
  Facts facts;
  Kernels precise;  ///< On the run's value type: `double` for real numbers.
  Kernels single;   ///< On `float`, for screening. Without them the search stays in double.
  std::shared_ptr<const void> context;  ///< Passed to each kernel.
  /// The name of the value type that it takes and gives. Only real operators must have partials.
  std::string value_type{real_values};
  /// Null for a primitive. Otherwise the kernels come from this, when a Language takes the record.
  std::shared_ptr<const Definition> definition;
  Forms forms;
};

/// A function of one row's arguments.
using ScalarFunction = std::function<double(const double* arguments)>;

/// A function of doubles, with one partial derivative for each argument or with none.
struct ScalarOperator {
  std::size_t arity = 1;
  ScalarFunction value;
  std::vector<ScalarFunction> partials;
};

/// Fills in the arity and the kernels of `record`.
Operator with_scalar_kernels(Operator record, ScalarOperator function);

namespace detail {

template <class T, std::size_t>
using Repeated = T;

/// How many values of type `T` the function takes; 0 if it takes none.
template <class Function, class T, std::size_t... which>
constexpr std::size_t arity_for() {
  constexpr std::size_t count = sizeof...(which) + 1;
  if constexpr (std::is_invocable_v<const Function&, T, Repeated<T, which>...>) {
    return count;
  } else if constexpr (count < max_arity) {
    return arity_for<Function, T, which..., count>();
  } else {
    return 0;
  }
}

template <class Function, std::size_t... which>
ScalarFunction of_row(Function function, std::index_sequence<which...> /*arguments*/) {
  return [function](const double* arguments) -> double { return function(arguments[which]...); };
}

template <class Function, std::size_t... which>
Definition trace(const Function& function, std::index_sequence<which...> /*arguments*/) {
  return Traced(function(Traced::argument(which)...)).definition();
}

}  // namespace detail

/// For Plugin::add_operator: a function of doubles, and its derivative by each argument.
template <class Function, class... Partials>
ScalarOperator with_derivatives(Function function, Partials... partials) {
  constexpr std::size_t arity = detail::arity_for<Function, double>();
  static_assert(arity > 0, "An operator takes 1 to 16 arguments, all `auto` or all `double`.");
  static_assert(sizeof...(Partials) == arity || sizeof...(Partials) == 0,
                "Give one derivative for each argument.");
  constexpr std::make_index_sequence<arity> arguments;
  return {arity, detail::of_row(function, arguments), {detail::of_row(partials, arguments)...}};
}

template <class Function>
void Plugin::add_operator(std::string name, Function function, std::string help, Facts facts,
                          Forms forms) {
  Operator record{.name = std::move(name),
                  .help = std::move(help),
                  .facts = std::move(facts),
                  .forms = std::move(forms)};
  if constexpr (std::is_same_v<Function, ScalarOperator>) {
    add_operator(with_scalar_kernels(std::move(record), std::move(function)));
  } else if constexpr (constexpr auto arity = detail::arity_for<Function, Traced>(); arity > 0) {
    record.arity = arity;
    record.definition =
        std::make_shared<Definition>(detail::trace(function, std::make_index_sequence<arity>()));
    add_operator(std::move(record));
  } else {
    add_operator(with_scalar_kernels(std::move(record), with_derivatives(std::move(function))));
  }
}

template <class Function>
void Plugin::add_operator(std::string name, Function function, std::string help) {
  add_operator(std::move(name), std::move(function), std::move(help), Facts{});
}

}  // namespace lawsmith
