#include "check/kernels.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "check/trial.hpp"
#include "lawsmith/random.hpp"

namespace lawsmith::check {
namespace {

template <class T>
std::vector<double> run_kernel(const Output& output, const std::vector<Point>& points,
                               Layout layout) {
  const Operator& record = *output.record;
  const Kernels& kernels = output.single ? record.single : record.precise;
  const std::size_t rows = padded(points.size());
  // The factor is not 1, so that a kernel that forgets it is found out.
  constexpr T factor = -2;
  std::vector<Column<T>> columns(record.arity + 3, Column<T>(rows, factor));
  std::vector<Operand> operands;
  operands.reserve(columns.size());
  for (const Column<T>& column : columns) operands.push_back({column.data(), ~std::size_t{0}});
  for (std::size_t i = 0; i < record.arity; ++i) {
    if (i == layout.constant) operands[i].mask = 0;
    for (std::size_t row = 0; row < rows; ++row) {
      columns[i][row] = static_cast<T>(points[(row & operands[i].mask) % points.size()][i]);
    }
  }

  Column<T>& result = columns[std::min(layout.overwritten, columns.size() - 1)];
  if (output.by == Layout::none) {
    kernels.value(operands.data(), result.data(), rows, record.context.get());
  } else {
    kernels.value(operands.data(), columns[record.arity].data(), rows, record.context.get());
    kernels.partials[output.by](operands.data(), result.data(), rows, record.context.get());
    for (T& value : result) value /= factor;
  }
  return {result.data(), result.data() + points.size()};
}

}  // namespace

std::vector<Point> ordinary_points(std::size_t arity, std::uint64_t seed) {
  Random random{seed};
  std::vector<Point> points(200, Point(arity));
  for (Point& point : points) {
    const double spread = random.chance(0.5) ? 1 : 4;
    const bool positive = random.chance(0.3);
    for (double& x : point) {
      const double grid = random.chance(0.2) ? 2 : 256;
      x = std::round(spread * random.normal() * grid) / grid + 0.0;
      if (positive) x = std::abs(x);
    }
  }
  return points;
}

std::vector<Point> awkward_points(std::size_t arity, std::uint64_t seed) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  const Point awkward = {std::nan(""), infinity, -infinity, 0, -0.0, 1e300, -1e300, 1e-300, 1e30};
  Random random{seed, 1};
  std::vector<Point> points = ordinary_points(arity, seed);
  for (std::size_t row = 1; row < points.size(); row += 2) {
    do {
      random.pick(points[row]) = random.pick(awkward);
    } while (random.chance(0.3));
  }
  return points;
}

std::string call_text(const std::string& name, const Point& point) {
  return fmt::format("{}({})", name, fmt::join(point, ", "));
}

std::vector<double> Output::on(const std::vector<Point>& points, Layout layout) const {
  now_trying(describe(points[0]) + (points.size() > 1 ? " and the rows after it" : ""));
  return single ? run_kernel<float>(*this, points, layout)
                : run_kernel<double>(*this, points, layout);
}

double Output::operator()(const Point& point) const { return on({point})[0]; }

std::string Output::describe(const Point& point) const {
  std::string text = call_text(record->name, point);
  if (by != Layout::none) text = fmt::format("the derivative of {} by argument {}", text, by + 1);
  return single ? text + " in single precision" : text;
}

std::vector<Output> outputs_of(const Operator& record) {
  std::vector<Output> outputs;
  for (const bool single : {false, true}) {
    const Kernels& kernels = single ? record.single : record.precise;
    if (kernels.value == nullptr) continue;
    outputs.push_back({&record, Layout::none, single});
    for (std::size_t by = 0; by < kernels.partials.size(); ++by) {
      outputs.push_back({&record, by, single});
    }
  }
  return outputs;
}

}  // namespace lawsmith::check
