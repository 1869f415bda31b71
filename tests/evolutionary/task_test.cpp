#include <bit>
#include <cmath>

#include "check/rehearsal.hpp"
#include "lawsmith/evaluator.hpp"
#include "lawsmith/regression.hpp"
#include "search/search.hpp"
#include "support/bundled.hpp"
#include "support/catch.hpp"

namespace lawsmith::test {
namespace {

Front search_with(std::shared_ptr<const Fitter> fitter, const Language& language,
                  const Objective& objective) {
  const auto complexity = bundled<Complexity>("nodes");
  const Problem problem{language, objective, *complexity, {.max_size = 30}};
  const core::SearchResult result =
      core::search(problem, {.fitters = {{"tested", std::move(fitter)}},
                             .budget = {.evaluations = 150'000},
                             .threads = 1});
  REQUIRE(result.failure.empty());
  return result.front;
}

using Bits = std::uint64_t;

struct BitSets final : ValueType {
  [[nodiscard]] std::size_t size() const override { return sizeof(Bits); }
  [[nodiscard]] std::optional<Constant> parse(std::string_view /*text*/) const override {
    return std::nullopt;
  }
  [[nodiscard]] std::string print(const Constant& value) const override {
    return std::to_string(value.as<Bits>());
  }
  [[nodiscard]] Constant draw(Random& random) const override { return Constant::of(random.bits()); }
  [[nodiscard]] Constant mutate(const Constant& value, double /*temperature*/,
                                Random& random) const override {
    return Constant::of(value.as<Bits>() ^ (Bits{1} << random.below(64)));
  }
};

template <std::size_t arity, auto function>
Operator bit_operator(const std::string& name) {
  const Kernel kernel = [](const Operand* arguments, void* result, std::size_t rows, const void*) {
    for (std::size_t row = 0; row < rows; ++row) {
      std::array<Bits, 3> x{};
      for (std::size_t i = 0; i < arity; ++i) {
        x[i] = static_cast<const Bits*>(arguments[i].data)[row & arguments[i].mask];
      }
      static_cast<Bits*>(result)[row] = function(x[0], x[1], x[2]);
    }
  };
  return {.name = name, .arity = arity, .precise = {kernel}};
}

constexpr Bits turn(Bits a, Bits /*b*/, Bits /*c*/) { return std::rotl(a, 1); }
constexpr Bits both(Bits a, Bits b, Bits /*c*/) { return a & b; }
constexpr Bits majority(Bits a, Bits b, Bits c) { return (a & b) | (a & c) | (b & c); }

/// Counts the bits in which a formula differs from majority(a, turn(b), c).
struct WrongBits final : Objective {
  struct Counter final : Scorer {
    Counter(const WrongBits& of, Meter& on) : data(of), meter(on), evaluator(of.language) {}
    double loss(ExpressionView formula) override {
      meter.count(1, 1000);
      const auto& [a, b, c] = data.columns;
      const std::array<const void*, 3> inputs{a.data(), b.data(), c.data()};
      const auto* values =
          reinterpret_cast<const Bits*>(evaluator.values(formula, inputs, {0, data.rows()}));
      double wrong = 0;
      for (std::size_t row = 0; row < data.rows(); ++row) {
        wrong += std::popcount(values[row] ^ majority(a[row], turn(b[row], 0, 0), c[row]));
      }
      return wrong;
    }

    const WrongBits& data;
    Meter& meter;
    Evaluator<std::byte> evaluator;
  };

  explicit WrongBits(const Language& words) : language(words) {
    Random random{1};
    for (Column<Bits>& column : columns) {
      while (column.size() < rows()) column.push_back(random.bits());
    }
  }
  [[nodiscard]] std::size_t rows() const override { return row_multiple; }
  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Sampling& /*sampling*/,
                                               Meter& meter) const override {
    return std::make_unique<Counter>(*this, meter);
  }
  std::optional<Assessment> assess(Expression& formula, const Bar& /*bar*/,
                                   Meter& /*meter*/) const override {
    Meter own;
    const double loss = Counter(*this, own).loss(formula);
    return Assessment{.loss = loss, .exact = loss == 0};
  }

  const Language& language;
  std::array<Column<Bits>, 3> columns;
};

}  // namespace

TEST_CASE("Islands that are restored before every round find the same front") {
  Random random{5};
  Measurements data{400};
  std::vector<Column<double>> inputs(2);
  for (std::size_t row = 0; row < data.rows; ++row) {
    const double a = inputs[0].emplace_back(random.uniform(1, 3));
    const double b = inputs[1].emplace_back(random.uniform(1, 3));
    data.target.push_back(std::tanh(a / b) * std::sin(a * b) + 0.01 * random.normal());
  }
  data.inputs.assign(inputs.begin(), inputs.end());
  const Language language = make_language({"a", "b"});
  const Regression regression(language, data, bundled<Loss>("mse"));
  const auto fitter = bundled<Fitter>(
      "evolutionary", {{"islands", 3}, {"patience", 2}, {"open_islands", 0.5}, {"rows", 200}});

  const auto complexity = bundled<Complexity>("nodes");
  const Problem problem{language, regression, *complexity, {.max_size = 30}};
  CHECK(check::check_restoring(*fitter, problem, {.work = 3e6}) > 5);
}

TEST_CASE("Evolution finds a formula over values that are not numbers") {
  const Language language({bit_operator<1, turn>("turn"), bit_operator<2, both>("both"),
                           bit_operator<3, majority>("majority")},
                          {"turn", "both", "majority"}, {"a", "b", "c"},
                          std::make_shared<BitSets>());
  const Front front = search_with(bundled<Fitter>("evolutionary"), language, WrongBits(language));
  CHECK(front.leader()->quality.loss == 0);
  CHECK(front.leader()->complexity == 5);
}

}  // namespace lawsmith::test
