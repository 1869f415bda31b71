#include <cmath>

#include "lawsmith/evaluator.hpp"
#include "reference.hpp"
#include "support/catch.hpp"

namespace lawsmith::test {
namespace {

double central_difference(const std::string& name, const Point& point, std::size_t which,
                          double step) {
  Point above = point;
  Point below = point;
  above[which] += step;
  below[which] -= step;
  return (reference(name, above) - reference(name, below)) / (2 * step);
}

template <class T>
double partial(const std::string& name, const Point& point, std::size_t which, double factor = 1) {
  const Table<T> table({point});
  const Column<T> factors(row_multiple, static_cast<T>(factor));
  const Expression formula = call(name);
  Evaluator<T> evaluator(language());
  evaluator.record(formula, table.inputs(), {0, 1});
  return evaluator.derivatives(By::all_nodes, factors.data())[which][0];
}

}  // namespace

TEMPLATE_TEST_CASE("Partial derivatives agree with finite differences", "[every kernel]", float,
                   double) {
  const double tolerance = std::is_same_v<TestType, float> ? 1e-4 : 1e-6;
  constexpr std::size_t rows = 203;
  Random random{3};
  std::vector<Point> points(rows);
  for (Point& point : points) point = {2 * random.normal(), random.normal(), random.normal()};
  const Table<TestType> table(points);
  Evaluator<TestType> evaluator(language());
  for (const Operator& record : language().known()) {
    const Expression formula = call(record.name);
    evaluator.record(formula, table.inputs(), {0, rows});
    const auto columns = evaluator.derivatives(By::all_nodes);
    for (std::size_t which = 0; which < record.arity; ++which) {
      std::size_t compared = 0;
      for (std::size_t row = 0; row < rows; ++row) {
        const double expected = central_difference(record.name, table[row], which, 1e-6);
        const double coarse = central_difference(record.name, table[row], which, 1e-5);
        // The two differ beside a jump or a pole.
        if (!std::isfinite(expected) || !close(coarse, expected, 1e-6, 1e-6)) continue;
        ++compared;
        if (close(columns[which][row], expected, tolerance, tolerance)) continue;
        FAIL_CHECK(record.name << " by argument " << which << " at x = " << table[row][0] << " is "
                               << columns[which][row] << ", not " << expected);
      }
      CHECK(compared > rows / 5);
    }
  }
}

TEMPLATE_TEST_CASE("Derivatives take their limits at awkward points", "", float, double) {
  CHECK(partial<TestType>("pow", {0, 2}, 1) == 0);
  CHECK(partial<TestType>("pow", {0, 2}, 0) == 0);
  CHECK(partial<TestType>("pow", {0, 1}, 0) == 1);
  CHECK(partial<TestType>("pow", {0, 0}, 0) == 0);
  CHECK(close(partial<TestType>("pow", {-2, 3}, 0), 12, 1e-6));
  CHECK(close(partial<TestType>("pow", {1e-30, 2}, 0), 2e-30, 1e-4));
  CHECK(close(partial<TestType>("asinh", {1e30}, 0), 1e-30, 1e-6));
  CHECK(partial<TestType>("sinc", {0}, 0) == 0);
  CHECK(std::isinf(partial<TestType>("sqrt", {0}, 0)));
  CHECK(partial<TestType>("sqrt", {0}, 0, 0) == 0);
  CHECK(partial<TestType>("mul", {3, 0}, 0, INFINITY) == 0);
}

}  // namespace lawsmith::test
