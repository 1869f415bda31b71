#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "check/compare.hpp"
#include "check/kernels.hpp"
#include "check/kinds.hpp"
#include "lawsmith/error.hpp"

namespace lawsmith::check {
namespace {

/// A formula that is undefined on a row must stay so, whatever operator is applied to it.
void check_special_values(const Operator& record, std::uint64_t seed) {
  for (const Output& output : outputs_of(record)) {
    for (const Point& point : awkward_points(record.arity, seed)) {
      const double result = output(point);
      // As in pow(NaN, 0), the other arguments may settle the result; a fraction does not.
      const auto could_settle = [](double x) { return x == std::floor(x) || std::abs(x) < 1e-9; };
      if (output.by != Layout::none || std::isnan(result) ||
          std::ranges::none_of(point, [](double x) { return std::isnan(x); }) ||
          std::ranges::any_of(point, could_settle)) {
        continue;
      }
      throw Fault(fmt::format("{} is {}. It must be NaN, or it hides an undefined formula",
                              output.describe(point), result));
    }
  }
}

void compare_with_rows(const Output& output, const std::vector<Point>& points, Layout layout,
                       const std::string& how) {
  const std::vector<double> together = output.on(points, layout);
  for (std::size_t row = 0; row < points.size(); ++row) {
    const double alone = output(points[row]);
    if (agree(alone, together[row], output.single ? 1e-3 : 1e-10)) continue;
    throw Fault(fmt::format("{} is {} alone, but {} {}", output.describe(points[row]), alone,
                            together[row], how));
  }
}

void check_vectors(const Operator& record, std::uint64_t seed) {
  const std::vector<Point> points = awkward_points(record.arity, seed);
  for (const Output& output : outputs_of(record)) {
    compare_with_rows(output, points, {}, "among other rows");
    for (std::size_t i = 0; i < record.arity; ++i) {
      compare_with_rows(output, points, {.overwritten = i},
                        fmt::format("when the result overwrites argument {}", i + 1));
    }
  }
}

void check_constants(const Operator& record, std::uint64_t seed) {
  std::vector<Point> points = ordinary_points(record.arity, seed);
  points.resize(2 * row_multiple);
  for (const Output& output : outputs_of(record)) {
    for (std::size_t i = 0; i < record.arity; ++i) {
      for (const double constant : {-1.5, 0.375, 2.0}) {
        std::vector<Point> rows = points;
        for (Point& point : rows) point[i] = constant;
        compare_with_rows(output, rows, {.constant = i},
                          fmt::format("when argument {} is a constant", i + 1));
      }
    }
  }
}

/// Whether rounding the arguments to `float` could move the output that far by itself.
bool is_sensitive(const Output& output, const Point& point, double tolerance) {
  for (std::size_t i = 0; i < point.size(); ++i) {
    for (const double shift : {-1e-6, 1e-6}) {
      Point moved = point;
      moved[i] += shift * (1 + std::abs(point[i]));
      if (!agree(output(moved), output(point), tolerance)) return true;
    }
  }
  return false;
}

void check_single_precision(const Operator& record, std::uint64_t seed) {
  constexpr double tolerance = 1e-3;
  for (const Output& single : outputs_of(record)) {
    if (!single.single) continue;
    const Output precise{&record, single.by};
    for (const Point& point : ordinary_points(record.arity, seed)) {
      const double expected = precise(point);
      if (agree(single(point), expected, tolerance) || std::abs(expected) > 1e30 ||
          is_sensitive(precise, point, tolerance / 10)) {
        continue;
      }
      throw Fault(fmt::format("{} is {:.7g}, but {:.7g} in double", single.describe(point),
                              single(point), expected));
    }
  }
}

void check_derivatives(const Operator& record, std::uint64_t seed) {
  const Output value{&record};
  for (std::size_t by = 0; by < record.precise.partials.size(); ++by) {
    const Output partial{&record, by};
    bool compared = false;
    for (const Point& point : ordinary_points(record.arity, seed)) {
      const auto along = [&, moved = point](double x) mutable {
        moved[by] = x;
        return value(moved);
      };
      compared |= confirm_slope(along, point[by], partial(point), partial.describe(point));
    }
    if (!compared)
      throw Unsuitable("it is undefined or rough at every point tried, from -10 to 10");
  }
}

}  // namespace

Trials operator_trials(const Operator& record, std::uint64_t seed) {
  Trials trials = {{"NaN and infinities", [&, seed] { check_special_values(record, seed); }}};
  const std::vector<Output> outputs = outputs_of(record);
  const std::vector<Point> points = ordinary_points(record.arity, seed);
  add_repeats(trials, {outputs.size(), [=](std::size_t batch) { return outputs[batch].on(points); },
                       [=](std::size_t batch, std::size_t row) {
                         return outputs[batch].describe(points[row]);
                       }});
  trials.push_back({"vectors", [&, seed] { check_vectors(record, seed); }});
  trials.push_back({"constants", [&, seed] { check_constants(record, seed); }});
  trials.push_back({"derivatives", [&, seed] { check_derivatives(record, seed); }});
  if (record.single.value != nullptr) {
    trials.push_back({"single precision", [&, seed] { check_single_precision(record, seed); }});
  }
  return trials;
}

}  // namespace lawsmith::check
