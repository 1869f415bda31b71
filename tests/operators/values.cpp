#include <cmath>
#include <limits>
#include <numbers>

#include "lawsmith/evaluator.hpp"
#include "reference.hpp"
#include "support/catch.hpp"

namespace lawsmith::test {
namespace {

template <class T>
std::vector<double> special_values() {
  using Limits = std::numeric_limits<T>;
  const double overflow = std::log(Limits::max());
  std::vector<double> values = {Limits::quiet_NaN()};
  for (const double size : std::initializer_list<double>{0,
                                                         Limits::denorm_min(),
                                                         Limits::min() / 8,
                                                         Limits::min(),
                                                         1e-20,
                                                         0.5,
                                                         1,
                                                         1.5,
                                                         2,
                                                         2.5,
                                                         3,
                                                         std::numbers::pi,
                                                         8,
                                                         overflow - 1e-7,
                                                         overflow + 0.5,
                                                         overflow + 10,
                                                         1e5,
                                                         1 / Limits::epsilon() - 0.5,
                                                         1e22,
                                                         Limits::max(),
                                                         Limits::infinity()}) {
    values.insert(values.end(), {size, -size});
  }
  return values;
}

/// Every pair of special values, then ordinary numbers and numbers of any size.
template <class T>
std::vector<Point> hard_points() {
  Random random{1};
  const std::vector<double> special = special_values<T>();
  std::vector<Point> points;
  for (const double x : special) {
    for (const double y : special) points.push_back({x, y, random.pick(special)});
  }
  const double widest = std::numeric_limits<T>::max_exponent - 1;
  for (const double doublings : {1.0, 4.0, 10.0, 30.0, widest}) {
    const auto draw = [&] {
      return (random.chance(0.5) ? 1 : -1) * std::exp2(random.uniform(-doublings, doublings));
    };
    for (int i = 0; i < 500; ++i) points.push_back({draw(), draw(), draw()});
  }
  return points;
}

/// Four ulps, or a result too small to be a normal number; less in the documented float cases.
template <class T>
bool accurate(const std::string& name, const Point& point, double actual) {
  using Limits = std::numeric_limits<T>;
  const double expected = static_cast<T>(reference(name, point));
  // Within its error of the largest number, a power may overflow.
  if (name == "pow" && std::abs(expected) == Limits::max() && std::isinf(actual)) return true;
  double ulps = 4;
  double absolute = Limits::min();
  if (std::is_same_v<T, float>) {
    if (name == "pow" && expected != 0) ulps += 2 * std::abs(std::log(std::abs(expected)));
    const bool periodic = name == "sin" || name == "cos" || name == "sinc";
    if (periodic && std::abs(point[0]) > 100) absolute = 2 * Limits::epsilon();
  }
  return close(actual, expected, ulps * Limits::epsilon(), absolute);
}

template <class T>
void check_values(const std::string& name, ExpressionView formula, const Table<T>& table,
                  std::size_t rows) {
  Evaluator<T> evaluator(language());
  for_each_block(rows, [&](Block block) {
    const T* values = evaluator.values(formula, table.inputs(), block);
    for (std::size_t i = 0; i < block.count; ++i) {
      Point point = table[block.first + i];
      for (std::size_t k = 0; k + 1 < formula.size(); ++k) {
        if (formula[k].is_constant()) point[k] = static_cast<T>(formula[k].number());
      }
      if (accurate<T>(name, point, values[i])) continue;
      FAIL_CHECK(name << '(' << point[0] << ", " << point[1] << ", " << point[2] << ") gives "
                      << values[i] << ", off by " << values[i] - reference(name, point));
      return false;
    }
    return true;
  });
}

}  // namespace

TEMPLATE_TEST_CASE("Values agree with the standard library's", "", float, double) {
  const std::vector<Point> points = hard_points<TestType>();
  const Table<TestType> table(points);
  REQUIRE(language().known().size() >= 51);
  for (const Operator& record : language().known()) {
    check_values(record.name, call(record.name), table, points.size());
  }
}

TEMPLATE_TEST_CASE("Constant exponents agree with std::pow", "", float, double) {
  std::vector<Point> points = hard_points<TestType>();
  const Table<TestType> table(points);
  std::vector<double> exponents = {0.37, -1.0 / 3, 2.99, -2.99, 3.01, 1e-30, 1e30, std::nan("")};
  for (int halves = -18; halves <= 18; ++halves) exponents.push_back(halves / 2.0);
  Expression formula = call("pow");
  for (const double exponent : exponents) {
    formula[1] = free_number(exponent);
    check_values("pow", formula, table, points.size());
  }
}

TEMPLATE_TEST_CASE("Any argument may be a constant, at any row count", "[every kernel]", float,
                   double) {
  Random random{2};
  for (const std::size_t rows : {1, 3, 15, 16, 17, 63, 65}) {
    std::vector<Point> points(rows);
    for (Point& point : points) point = {random.normal(), random.normal(), random.normal()};
    const Table<TestType> table(points);
    for (const Operator& record : language().known()) {
      for (std::size_t constants = 0; constants < 1U << record.arity; ++constants) {
        Expression formula = call(record.name);
        for (std::size_t i = 0; i < record.arity; ++i) {
          if ((constants >> i & 1U) != 0) formula[i] = free_number(random.normal());
        }
        check_values(record.name, formula, table, rows);
      }
    }
  }
}

}  // namespace lawsmith::test
