#include <cmath>

#include "lawsmith/random.hpp"
#include "lawsmith/text.hpp"
#include "support/simulated.hpp"
#include "support/workspace.hpp"

namespace lawsmith::test {
namespace {

nlohmann::json fit_by_default(const Simulation& table, Words more) {
  const Workspace here;
  here.write("t.csv", table.csv());
  more.insert(more.begin(), {"fit", "t.csv"});
  return here.result(more);
}

double description_of(const Simulation& table, const std::string& text) {
  Bench bench(table.draw());
  Expression formula = bench.read(text);
  return bench.regression.assess(formula, {}, bench.meter).value().description;
}

TEST_CASE("The default fitters give one front on any number of threads") {
  const Simulation table{.law = "a*sin(b*c) + d", .additive_noise = 0.1};
  const auto front_on = [&](const char* threads) {
    return fit_by_default(table, {"--evaluations", "100000", "--threads", threads})["targets"];
  };
  const auto alone = front_on("1");
  CHECK(front_on("2") == alone);
  CHECK(front_on("8") == alone);
}

TEST_CASE("A run ends early once only noise is left") {
  const auto result = fit_by_default({.law = "a*b", .rows = 60, .additive_noise = 0.05},
                                     {"--evaluations", "20000000"});
  CHECK(result["stopped"] == "converged");
  CHECK(chosen_formula(result) == "a*b");
}

TEST_CASE("A table with hundreds of columns also ends once only noise is left") {
  constexpr int columns = 300;
  std::string table;
  for (int column = 1; column <= columns; ++column) table += "x" + std::to_string(column) + ",";
  table += "y\n";
  Random random{1};
  for (int row = 0; row < 100; ++row) {
    double last = 0;
    for (int column = 0; column < columns; ++column) {
      last = random.uniform(1, 5);
      table += std::to_string(last) + ",";
    }
    table += std::to_string(last + 0.05 * random.normal()) + "\n";
  }
  const Workspace here;
  here.write("t.csv", table);
  const auto result = here.result({"fit", "t.csv", "--evaluations", "3000000"});
  CHECK(result["stopped"] == "converged");
  CHECK(chosen_formula(result) == "x300");
}

TEST_CASE("Residuals with a pattern do not pass for noise") {
  Bench bench(Simulation{.law = "a*b + 0.5*sin(3*a)", .rows = 400, .additive_noise = 0.01}.draw());
  CHECK_FALSE(bench.regression.leaves_only_noise(bench.read("a*b"), Noise::additive));
  CHECK(bench.regression.leaves_only_noise(bench.read("a*b + 0.5*sin(3*a)"), Noise::additive));
}

TEST_CASE("On pure noise the constant is chosen") {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const Simulation table{
        .law = "1 + 0*a", .rows = seed < 2 ? 30U : 300U, .additive_noise = 1, .seed = seed};
    CHECK(chosen_row(fit_by_default(table, {"--evaluations", "40000"}))["complexity"] == 1);
  }
}

TEST_CASE("A pole among the data counts against a formula, unless it is the law's") {
  const Simulation line{.law = "a", .rows = 30, .additive_noise = 0.1};
  CHECK(description_of(line, "a + 1e-06/(a - 3.1)") >
        description_of(line, "a + 1e-06/(a + 3.1)") + 100);
  CHECK(description_of(line, "a + 1e-06*sin(a - 3.1)/(a - 3.1)") < description_of(line, "a") + 60);
  const auto result = fit_by_default({"b/a", 100, -2, 2}, {"--evaluations", "1000000"});
  CHECK(chosen_formula(result) == "b/a");
}

TEST_CASE("A needless term does not pay for itself by keeping a power law under one root") {
  const Simulation table{.law = "0.023*a^(4/3)/(b^(2/3)*c^(1/3))",
                         .lowest = 1e6,
                         .highest = 5e6,
                         .relative_noise = 0.01};
  CHECK(description_of(table, table.law) <
        description_of(table, "0.023*(a^2/(b*sqrt(c)) - 1)^(2/3)"));
}

TEST_CASE("An oscillation that the rows cannot resolve is never chosen") {
  const Simulation line{.law = "a", .rows = 30, .additive_noise = 0.1};
  CHECK(std::isinf(description_of(line, "a + 0.01*sin(900.0*a)")));
  CHECK(std::isfinite(description_of(line, "a + 0.01*sin(9.0*a)")));
}

TEST_CASE("An exact formula is chosen even where the likelihood's scale is fixed") {
  for (const char* loss : {"loss=gaussian", "loss=poisson"}) {
    const auto result =
        fit_by_default({"2.5*a^(3/2)/b"}, {"--set", loss, "--evaluations", "200000"});
    CHECK(chosen_formula(result) == "2.5*a^(3/2)/b");
  }
}

TEST_CASE("Description length serves as a complexity measure") {
  const Language language = make_language({"x"});
  const auto measure = bundled<Complexity>("description_length");
  const auto of = [&](const char* text) {
    return measure->measure(parse(text, language), language);
  };
  CHECK(of("2*x") < of("2.37*x"));
  CHECK(of("x^2") < of("sin(x)"));
  CHECK(of("2.5*x^(3/2)") == 7);
  CHECK(fit_by_default({"a/(b + c)"}, {"--set", "complexity=description_length", "--evaluations",
                                       "1000000"})["stopped"] == "exact");
}

}  // namespace
}  // namespace lawsmith::test
