#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "lawsmith/operator.hpp"

// Calls a real operator's kernels directly, in each of the ways that the Evaluator may.
namespace lawsmith::check {

using Point = std::vector<double>;

/// Arguments of both signs and of moderate size, some of them whole or half. Each fits a `float`.
std::vector<Point> ordinary_points(std::size_t arity, std::uint64_t seed);
/// Ordinary points with NaN, infinities, zeros, and huge and tiny numbers among the arguments.
std::vector<Point> awkward_points(std::size_t arity, std::uint64_t seed);

/// "name(1.5, 2)".
std::string call_text(const std::string& name, const Point& point);

/// How the arguments are passed.
struct Layout {
  static constexpr std::size_t none = std::numeric_limits<std::size_t>::max();
  std::size_t constant = none;     ///< This one is the first point's, as a constant.
  std::size_t overwritten = none;  ///< The result takes this one's memory.
};

/// An operator's value or one of its partial derivatives, in one precision.
struct Output {
  const Operator* record = nullptr;
  std::size_t by = Layout::none;  ///< The argument of a partial derivative.
  bool single = false;

  [[nodiscard]] std::vector<double> on(const std::vector<Point>& points, Layout layout = {}) const;
  [[nodiscard]] double operator()(const Point& point) const;
  [[nodiscard]] std::string describe(const Point& point) const;
};

/// The value, then each partial derivative; then the same in single precision, if it has that.
std::vector<Output> outputs_of(const Operator& record);

}  // namespace lawsmith::check
