#include "lawsmith/evaluator.hpp"

#include <cmath>
#include <cstring>

#include "lawsmith/error.hpp"
#include "reference.hpp"
#include "support/catch.hpp"

namespace lawsmith::test {
namespace {

/// Operators that round exactly as the standard library does, and ones that are smooth.
const std::vector<std::string> exact_names = {"add",  "sub", "mul",   "div",  "neg",
                                              "sqrt", "min", "where", "clamp"};
const std::vector<std::string> smooth_names = {"add", "sub", "mul", "neg", "sin", "cos", "tanh"};

void grow(Expression& formula, const std::vector<std::string>& names, int depth, Random& random) {
  if (depth == 0 || random.chance(0.15)) {
    const std::array leaves = {variable(random.below(3)), variable(random.below(3)),
                               free_number(random.normal()), exact_number(3, 2)};
    formula.push_back(random.pick(leaves));
    return;
  }
  const OperatorId id = language().find(random.pick(names)).value();
  for (std::size_t i = 0; i < language()[id].arity; ++i) grow(formula, names, depth - 1, random);
  push_operation(formula, id, language()[id].arity);
}

Expression random_formula(const std::vector<std::string>& names, Random& random) {
  Expression formula;
  grow(formula, names, 4, random);
  return formula;
}

constexpr std::size_t rows = 2 * block_rows + 37;

template <class T>
const Table<T>& table() {
  static const Table<T> shared([] {
    Random random{5};
    std::vector<Point> points(rows);
    for (Point& point : points) point = {random.normal(), random.normal(), random.normal()};
    return points;
  }());
  return shared;
}

Block random_block(Random& random) {
  return {row_multiple * random.below(block_rows / row_multiple),
          1 + random.below(random.chance(0.5) ? 40 : block_rows)};
}

/// Three integers: a value whose size is not a power of two.
using Triple = std::array<std::int64_t, 3>;

class Triples final : public ValueType {
 public:
  [[nodiscard]] std::size_t size() const override { return sizeof(Triple); }
  [[nodiscard]] std::optional<Constant> parse(std::string_view /*text*/) const override {
    return {};
  }
  [[nodiscard]] std::string print(const Constant& /*value*/) const override { return {}; }
  [[nodiscard]] Constant draw(Random& /*random*/) const override { return {}; }
  [[nodiscard]] Constant mutate(const Constant& value, double /*temperature*/,
                                Random& /*random*/) const override {
    return value;
  }
};

void subtract_triples(const Operand* arguments, void* result, std::size_t count,
                      const void* /*context*/) {
  for (std::size_t row = 0; row < count; ++row) {
    const Triple a = static_cast<const Triple*>(arguments[0].data)[row & arguments[0].mask];
    const Triple b = static_cast<const Triple*>(arguments[1].data)[row & arguments[1].mask];
    static_cast<Triple*>(result)[row] = {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
  }
}

}  // namespace

TEST_CASE("Random formulas and each of their nodes have the values of a plain recursion") {
  Random random{6};
  Evaluator<double> evaluator(language());
  for (int trial = 0; trial < 500; ++trial) {
    const Expression formula = random_formula(exact_names, random);
    const Block block = random_block(random);
    const double* values = evaluator.values(formula, table<double>().inputs(), block);
    for (const std::size_t row : {std::size_t{0}, block.count / 2, block.count - 1}) {
      REQUIRE(close(values[row], reference(formula, language(), table<double>()[block.first + row]),
                    0));
    }
    evaluator.record(formula, table<double>().inputs(), block);
    const std::size_t row = random.below(block.count);
    for (std::size_t node = 0; node < formula.size(); ++node) {
      const Operand recorded = evaluator.recorded(node);
      REQUIRE(close(
          static_cast<const double*>(recorded.data)[row & recorded.mask],
          reference(subtree(formula, node), language(), table<double>()[block.first + row]), 0));
    }
  }
}

TEMPLATE_TEST_CASE("A row's value depends neither on earlier calls nor on its block", "", float,
                   double) {
  Random random{7};
  std::vector<std::string> names;
  for (const Operator& record : language().known()) names.push_back(record.name);
  const Inputs inputs = table<TestType>().inputs();
  Evaluator<TestType> used(language());
  for (int trial = 0; trial < 300; ++trial) {
    const Expression formula = random_formula(names, random);
    const Block block = random_block(random);
    Evaluator<TestType> fresh(language());
    const TestType* expected = fresh.values(formula, inputs, block);
    const std::size_t skipped = random.below(block.count) / row_multiple * row_multiple;
    const TestType* actual =
        used.record(formula, inputs, {block.first + skipped, block.count - skipped});
    REQUIRE(std::memcmp(actual, expected + skipped, (block.count - skipped) * sizeof(TestType)) ==
            0);
    used.derivatives(By::all_nodes);
  }
}

TEMPLATE_TEST_CASE("Derivatives by free constants agree with finite differences", "", float,
                   double) {
  const double tolerance = std::is_same_v<TestType, float> ? 1e-3 : 1e-6;
  constexpr double step = 1e-6;
  Random random{8};
  const Table<TestType>& data = table<TestType>();
  const auto* factor = static_cast<const TestType*>(data.inputs()[2]);
  Evaluator<TestType> evaluator(language());
  for (int trial = 0; trial < 500; ++trial) {
    const Expression formula = random_formula(smooth_names, random);
    const Block block = random_block(random);
    const bool scaled = random.chance(0.5);
    evaluator.record(formula, data.inputs(), block);
    const auto columns =
        evaluator.derivatives(By::free_constants, scaled ? factor + block.first : nullptr);
    REQUIRE(columns.size() == count_free_constants(formula));
    const std::size_t row = random.below(block.count);
    const Point point = data[block.first + row];
    std::size_t column = 0;
    for (std::size_t node = 0; node < formula.size(); ++node) {
      if (!formula[node].is_free()) continue;
      const auto moved = [&](double shift) {
        Expression copy = formula;
        copy[node] = free_number(formula[node].number() + shift);
        return reference(copy, language(), point);
      };
      const double expected = (moved(step) - moved(-step)) / (2 * step) * (scaled ? point[2] : 1);
      REQUIRE(close(columns[column++][row], expected, tolerance, tolerance));
    }
  }
}

TEST_CASE("The largest and deepest formula evaluates over several blocks") {
  constexpr std::size_t terms = max_nodes / 3;
  Expression formula;
  for (std::size_t i = 0; i < terms; ++i) append(formula, call("abs"));
  for (std::size_t i = 1; i < terms; ++i)
    push_operation(formula, language().find("add").value(), 2);
  const std::vector<double> values = evaluate(formula, language(), table<double>().inputs(), rows);
  REQUIRE(values.size() == rows);
  for (const std::size_t row : {std::size_t{0}, block_rows, rows - 1}) {
    CHECK(close(values[row], terms * std::abs(table<double>()[row][0]), 1e-12));
  }
}

TEST_CASE("A formula of constants needs no inputs") {
  Expression formula = call("pow");
  formula[0] = free_number(2);
  formula[1] = exact_number(3);
  CHECK(evaluate(formula, language(), {}, 20) == std::vector<double>(20, 8));
}

TEST_CASE("Values that are not numbers pass through the evaluator") {
  const Language triples({{.name = "less_by", .arity = 2, .precise = {subtract_triples}}},
                         {"less_by"}, {"v"}, std::make_shared<Triples>());
  Column<Triple> column(4 * row_multiple);
  for (std::int64_t row = 0; Triple & value : column) value = {row++, 0, 0};
  const std::array<const void*, 1> inputs = {column.data()};
  Expression formula = {free_constant(Constant::of(Triple{5, 7, 9})),
                        free_constant(Constant::of(Triple{1, 2, 3}))};
  push_operation(formula, 0, 2);
  Evaluator<std::byte> evaluator(triples);
  const auto last_row = [&] {
    return reinterpret_cast<const Triple*>(evaluator.record(formula, inputs, {16, 35}))[34];
  };
  CHECK(last_row() == Triple{4, 5, 6});
  formula.push_back(variable(0));
  push_operation(formula, 0, 2);
  CHECK(last_row() == Triple{4 - 50, 5, 6});
  CHECK_THROWS_AS(evaluator.derivatives(By::free_constants), InputError);
}

}  // namespace lawsmith::test
