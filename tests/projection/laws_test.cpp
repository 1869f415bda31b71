#include <algorithm>

#include "support/simulated.hpp"
#include "support/workspace.hpp"

namespace lawsmith::test {
namespace {

nlohmann::json fit(const Simulation& table, Words more = {},
                   const std::string& budget = "3000000") {
  const Workspace here;
  here.write("t.csv", table.csv());
  more.insert(more.begin(),
              {"fit", "t.csv", "--fitters", "projection,simplification", "--evaluations", budget});
  return here.result(more);
}

/// The largest relative difference from the law, on fresh rows from a wider range.
double error_beyond_the_data(const std::string& formula, Simulation table) {
  table = {table.law, 50, 0.9 * table.lowest, 1.1 * table.highest, 0, 0, 99};
  const Measurements wanted = table.draw();
  table.law = formula;
  const Measurements found = table.draw();
  double largest = 0;
  for (std::size_t row = 0; row < wanted.rows; ++row) {
    largest = std::max(largest, std::abs(found.target[row] / wanted.target[row] - 1));
  }
  return largest;
}

TEST_CASE("Projection finds a law of each form") {
  for (const Simulation& table :
       std::vector<Simulation>{{"a*b^2/sqrt(1 - c^2/30)"},
                               {"a*(b + c*sin(d))"},
                               {"1/(1/a + b/c)"},
                               {"sqrt((a - b)^2 + c^2)"},
                               {"asin(a/(7*b))"},
                               {"3.7*log(a/b) + 0.2*c"},
                               {"4.1e+09*a*exp(-6200.0/b)", 60, 300, 600},
                               {"0.83*a^2.4/(1900.0 + a^2.4)", 60, 1, 100},
                               {"a*b*exp(-c^2)", 200, -2, 2}}) {
    INFO(table.law);
    const auto result = fit(table);
    CHECK(result["stopped"] == "exact");
    CHECK(error_beyond_the_data(chosen_formula(result), table) < 1e-8);
  }
}

TEST_CASE("Under noise the law's own form is chosen") {
  CHECK(chosen_formula(fit({.law = "a*b/(c + d)", .rows = 500, .additive_noise = 0.05}, {},
                           "100000")) == "a*b/(c + d)");
  const auto result = fit({.law = "a^3*exp(-b)", .relative_noise = 0.02}, {}, "100000");
  CHECK(chosen_formula(result) == "a^3*exp(-b)");
  CHECK(result["targets"][0]["noise"] == "relative");
}

TEST_CASE("Projection keeps to the user's operators, and uses unusual ones") {
  const auto result = fit({"a*a*erf(b/c)"}, {"--set", "operators=[add, mul, div, erf]"});
  CHECK(chosen_formula(result) == "a*a*erf(b/c)");
  for (const auto& row : result["targets"][0]["front"]) {
    CHECK(row["formula"].get<std::string>().find_first_of("^sx") == std::string::npos);
  }
}

TEST_CASE("Projection keeps to a size limit that the law exceeds") {
  const auto result = fit({"a*b/(c + d) + sin(a)"}, {"--set", "constraints.max_size=7"}, "200000");
  CHECK(result["targets"][0]["front"].back()["complexity"] <= 7);
  CHECK(chosen_row(result)["r2"] > 0.6);
}

TEST_CASE("Projection's results are refitted under another loss") {
  const auto result = fit({"2.5*a/(b + c)"}, {"--set", "loss=mae"});
  CHECK(chosen_formula(result) == "2.5*a/(b + c)");
}

TEST_CASE("Projection honours weights") {
  std::string table = "a,b,w,y\n";
  for (int row = 0; row < 80; ++row) {
    const double a = 1 + row % 9;
    const double b = 1 + row % 7;
    const bool is_wrong = row % 4 == 0;
    table += std::to_string(a) + "," + std::to_string(b) +
             (is_wrong ? ",1e-12,9" : ",1," + std::to_string(a / (a + b))) + "\n";
  }
  const Workspace here;
  here.write("t.csv", table);
  CHECK(chosen_formula(here.result({"fit", "t.csv", "--fitters", "projection,simplification",
                                    "--set", "data.weights=w", "--evaluations", "100000"})) ==
        "a/(a + b)");
}

}  // namespace
}  // namespace lawsmith::test
