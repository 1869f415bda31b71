// Kernels for a plain function of doubles.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <stdexcept>

#include "lawsmith/kernel_table.hpp"
#include "lawsmith/operator.hpp"

namespace lawsmith {
namespace {

using ScalarRow = std::array<double, max_arity + 2>;

double guarded(const ScalarFunction& function, const ScalarRow& row, std::size_t arity) {
  constexpr double undefined = std::numeric_limits<double>::quiet_NaN();
  if (std::any_of(row.data(), row.data() + arity, [](double x) { return std::isnan(x); })) {
    return undefined;
  }
  try {
    return function(row.data());
  } catch (const std::domain_error&) {
    return undefined;
  }
}

/// A central difference, or a one-sided one at the edge of the domain.
double difference_quotient(const ScalarOperator& function, ScalarRow row, std::size_t which) {
  constexpr double relative_step = 6e-6;  // Near the cube root of a double's precision.
  constexpr double least_scale = 1e-3;
  const double x = row[which];
  const double step = relative_step * std::max(std::abs(x), least_scale);
  const auto at = [&](double point) {
    row[which] = point;
    return std::pair(point, guarded(function.value, row, function.arity));
  };
  auto above = at(x + step);
  auto below = at(x - step);
  if (!std::isfinite(above.second)) above = at(x);
  if (!std::isfinite(below.second)) below = at(x);
  return (above.second - below.second) / (above.first - below.first);
}

template <class T>
struct ScalarKernels {
  template <class Function>
  static void for_each_row(const Operand* arguments, std::size_t count, void* result,
                           std::size_t rows, Function function) {
    ScalarRow row{};
    for (std::size_t i = 0; i < rows; ++i) {
      for (std::size_t k = 0; k < count; ++k) {
        row[k] = static_cast<const T*>(arguments[k].data)[i & arguments[k].mask];
      }
      static_cast<T*>(result)[i] = static_cast<T>(function(row));
    }
  }

  static void value(const Operand* arguments, void* result, std::size_t rows, const void* context) {
    const auto& function = *static_cast<const ScalarOperator*>(context);
    for_each_row(arguments, function.arity, result, rows, [&](const ScalarRow& row) {
      return guarded(function.value, row, function.arity);
    });
  }

  static void partial(std::size_t which, const Operand* arguments, void* result, std::size_t rows,
                      const void* context) {
    const auto& function = *static_cast<const ScalarOperator*>(context);
    for_each_row(arguments, function.arity + 2, result, rows, [&](const ScalarRow& row) {
      const double factor = row[function.arity + 1];
      if (factor == 0) return 0.0;
      const double slope = function.partials.empty()
                               ? difference_quotient(function, row, which)
                               : guarded(function.partials[which], row, function.arity);
      return slope == 0 ? 0 : factor * slope;
    });
  }
};

}  // namespace

Operator with_scalar_kernels(Operator record, ScalarOperator function) {
  record.arity = function.arity;
  record.precise = kernels_of<ScalarKernels<double>>(record.arity);
  record.single = kernels_of<ScalarKernels<float>>(record.arity);
  record.context = std::make_shared<ScalarOperator>(std::move(function));
  return record;
}

}  // namespace lawsmith
