#include <cmath>

#include "lawsmith/evaluator.hpp"
#include "support/catch.hpp"
#include "support/simulated.hpp"

namespace lawsmith::test {
namespace {

std::vector<double> free_values(ExpressionView formula) {
  std::vector<double> values;
  for (const Node& node : formula) {
    if (node.is_free()) values.push_back(node.number());
  }
  return values;
}

std::vector<double> fitted(Bench& bench, const std::string& start, Sampling sampling = {}) {
  Expression formula = bench.read(start);
  bench.regression.scorer(sampling, bench.meter)->fit(formula, {.steps = 200});
  return free_values(formula);
}

bool are_near(const std::vector<double>& found, const std::vector<double>& wanted, double share) {
  return std::ranges::equal(
      found, wanted, [&](double a, double b) { return std::abs(a - b) <= share * std::abs(b); });
}

Column<double> column_of(const std::vector<double>& values) { return make_column<double>(values); }

TEST_CASE("Constants are fitted to rounding level, over several blocks of rows") {
  Bench bench(Simulation{"2.5*exp(-0.7*a) + 0.3*b^1.4", 2500}.draw());
  CHECK(are_near(fitted(bench, "1.0*exp(-1.0*a) + 1.0*b^1.0"), {2.5, -0.7, 0.3, 1.4}, 1e-11));
  CHECK(are_near(fitted(bench, "1.0*exp(-1.0*a) + 1.0*b^1.0", {100, 7, true}),
                 {2.5, -0.7, 0.3, 1.4}, 1e-3));
}

TEST_CASE("Exact constants are not refitted") {
  Bench bench(Simulation{"2.5*a^1.6"}.draw());
  Expression formula = bench.read("1.0*a^(3/2)");
  bench.regression.scorer({}, bench.meter)->fit(formula, {});
  CHECK(bench.text(formula).ends_with("*a^(3/2)"));
}

TEST_CASE("Fitting honours weights, and leaves a start of zero") {
  Bench bench({3, {column_of({1, 2, 3})}, column_of({2, 4, 100}), column_of({1, 1, 1e-30})});
  CHECK(are_near(fitted(bench, "0.0*a"), {2}, 1e-12));
}

TEST_CASE("Sigma acts as a weight of one over its square") {
  for (const char* loss : {"mse", "gaussian"}) {
    Bench bench({2, {column_of({1, 1})}, column_of({1, 6}), {}, column_of({1, 2})}, loss);
    CHECK(are_near(fitted(bench, "1.0*a"), {2}, 1e-9));
  }
}

TEST_CASE("Constants are fitted at any scale") {
  for (const double scale : {3e200, 3e30, 3e-30, 3e-200}) {
    Measurements data = Simulation{"a^1.7"}.draw();
    for (double& target : data.target) target *= scale;
    Bench bench(std::move(data));
    Expression formula = bench.read("a^1.0");
    const ScaledLoss result =
        bench.regression.scorer({}, bench.meter)->fit(formula, {.scaled = true});
    CHECK(are_near({free_values(formula)[0], result.scale}, {1.7, scale}, 1e-9));
  }
}

TEST_CASE("Every loss leads back to the constants of an exact law") {
  for (const char* loss :
       {"mae", "huber", "log_cosh", "quantile", "relative", "logarithmic", "gaussian", "poisson"}) {
    INFO(loss);
    Bench bench(Simulation{"2.5*a^1.3 + 4.0"}.draw(), loss);
    CHECK(are_near(fitted(bench, "1.0*a^1.0 + 1.0"), {2.5, 1.3, 4}, 1e-3));
  }
}

TEST_CASE("A robust loss fits through gross outliers") {
  Measurements data = Simulation{"2.5*a^1.3 + 4.0"}.draw();
  for (std::size_t row = 0; row < data.rows; row += 10) data.target[row] += 500;
  Bench bench(std::move(data), "mae");
  CHECK(are_near(fitted(bench, "1.0*a^1.0 + 1.0"), {2.5, 1.3, 4}, 1e-6));
}

TEST_CASE("The best scale and offset give the loss that they promise") {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const double noise = seed % 2 == 0 ? 0.1 : 1e-7;
    Bench bench(Simulation{"3*a*sin(b) - 7", 5 + 130 * seed, 1, 5, noise, 0, seed}.draw());
    const auto scorer = bench.regression.scorer({}, bench.meter);
    const ScaledLoss line = scorer->scaled_loss(bench.read("a*sin(b)"));
    Expression written = bench.read("1.0*(a*sin(b)) + 1.0");
    CHECK(are_near(
        {line.loss, line.scale, line.offset},
        {scorer->fit(written, {}).loss, free_values(written)[0], free_values(written)[1]}, 1e-5));
  }
}

TEST_CASE("A formula that is undefined on one row ranks last") {
  for (const char* loss : {"mse", "mae", "epsilon_insensitive"}) {
    Bench bench({4, {column_of({-1, 0, 1, 2})}, column_of({1, 2, 3, 4})}, loss);
    const auto scorer = bench.regression.scorer({.screening = true}, bench.meter);
    for (const char* text : {"log(a)", "1/a"}) {
      Expression formula = bench.read(text);
      CHECK(scorer->loss(formula) == invalid_loss);
      CHECK(scorer->scaled_loss(formula).loss == invalid_loss);
      CHECK_FALSE(bench.regression.assess(formula, {}, bench.meter));
    }
  }
}

TEST_CASE("An assessment states the loss of the rounded formula") {
  Bench bench(Simulation{"2.5*a + 1.25", 300, 1, 5, 0.01}.draw());
  Expression formula = bench.read("1.0*a + 1.0");
  bench.regression.scorer({}, bench.meter)->fit(formula, {});
  const Assessment quality = bench.regression.assess(formula, {}, bench.meter).value();
  CHECK(bench.text(formula).size() < 20);

  const auto rows = bench.regression.sample<double>(300);
  const auto predictions = evaluate(formula, bench.language, rows.inputs, rows.rows);
  double loss = 0;
  for (std::size_t i = 0; i < rows.rows; ++i)
    loss += std::pow(predictions[i] - rows.target[i], 2) / 300;
  CHECK(are_near({bench.regression.stated_loss(quality.loss), quality.rmse},
                 {loss, std::sqrt(loss)}, 1e-12));
  CHECK_FALSE(quality.exact);
}

TEST_CASE("Exact means within the digits of the file") {
  const auto is_exact = [](double step, const std::string& text) {
    Measurements data = Simulation{"2.5*a/b"}.draw();
    for (double& target : data.target) target = std::round(target * step) / step;
    Bench bench(std::move(data));
    Expression formula = bench.read(text);
    return bench.regression.assess(formula, {}, bench.meter).value().exact;
  };
  CHECK(is_exact(1e5, "5/2*a/b"));
  CHECK_FALSE(is_exact(1e5, "2.5001*a/b"));
  CHECK_FALSE(is_exact(1, "5/2*a/b"));
}

TEST_CASE("Description length tells relative from additive noise") {
  const auto is_relative = [](const Simulation& table) {
    Bench bench(table.draw());
    Expression formula = bench.read(table.law);
    return bench.regression.assess(formula, {}, bench.meter).value().noise == Noise::relative;
  };
  for (const char* law : {"a^3*b", "-a^3*b", "a^3*(b - 3)"}) {
    CHECK(is_relative({.law = law, .relative_noise = 0.02}));
    CHECK_FALSE(is_relative({.law = law, .additive_noise = 0.002}));
  }
}

}  // namespace
}  // namespace lawsmith::test
