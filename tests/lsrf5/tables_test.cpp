#include <cmath>

#include "lawsmith/error.hpp"
#include "support/catch.hpp"
#include "trial.hpp"

namespace lawsmith::test {
namespace {

void check_finds(const Trial& trial, const std::string& law, double tolerance = 1e-9) {
  const std::string answer = trial.answer();
  INFO(law << " came out as " << answer);
  CHECK(trial.is_law(answer, law, tolerance));
}

void check_finds(const std::string& law, const std::vector<Range>& ranges, std::size_t rows = 200) {
  check_finds(Trial::of(law, ranges, rows), law);
}

}  // namespace

TEST_CASE("Inputs of both signs take integer exponents") {
  const std::vector<Range> ranges(4, {-3, 3});
  check_finds("x1*x2 - 3*x3^2", ranges);
  check_finds("1.5*x1*x2*x3 + 0.25*x4^3 - 7", ranges);
  check_finds("2.5*x1^(1/2)/x2^3", {{1, 9}, {-5, -1}});
}

TEST_CASE("Inputs with zeros take positive exponents") {
  check_finds("2.5*x1^(3/2)*x2 + 4", {{0, 9, true}, {0, 5, true}, {0, 3, true}});
  check_finds("1.5*x1^2*x2 + 0.7*x3", {{-4, 4, true}, {-4, 4, true}, {0, 1, true}});
}

TEST_CASE("The scale of the data does not matter") {
  for (const char* law : {"3e200*x1^2", "3e30*x1^2", "3e-30*x1^2"}) check_finds(law, {{1, 9}});
  check_finds("2.3e-28*x1/x2^2", {{1e-19, 9e-19}, {1e-10, 5e-10}});
  check_finds(Trial::of_columns("x1 - 1000000.25", {{1000001, 1000002, 1000003, 1000004, 1000005}}),
              "x1 - 1000000.25");
}

TEST_CASE("Constant and repeated columns are left out") {
  const std::vector<double> x{1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
  const std::vector<double> same(x.size(), 4);
  CHECK(Trial::of_columns("2.7*x2^3", {same, x, x}).answer() == "2.7*x2^3");
}

TEST_CASE("Tables with next to nothing in them give a finite answer") {
  const std::size_t rows = GENERATE(1, 2, 3, 5);
  const char* law = GENERATE("0", "4.5", "x1*x2 + x3/x4 + x5");
  const auto result = Trial::of(law, std::vector<Range>(8, {-1, 5}), rows).run();
  CHECK(result.stopped != core::Stopped::failed);
  REQUIRE(!result.front.entries().empty());
  for (const Finding& entry : result.front.entries()) CHECK(std::isfinite(entry.quality.loss));
}

TEST_CASE("Wide and long tables are searched") {
  check_finds("2 + 3*x17*x150 + 4*x99^2/x3", std::vector<Range>(200, {1, 5}), 500);
  check_finds("2 + 3*x1*x2^(1/2)", {{1, 5}, {1, 5}}, 100'000);
}

TEST_CASE("Rows of little weight do not sway the fit") {
  const std::string law = "2.5*x1^(3/2) + 3";
  Trial trial = Trial::of(law, {{1, 9}}, 96);
  trial.data.weights.assign(96, 1);
  for (std::size_t row = 0; row < 96; row += 3) {
    trial.data.target[row] *= 3;
    trial.data.weights[row] = 1e-14;
  }
  check_finds(trial, law, 1e-5);
}

TEST_CASE("The result is fitted under the user's loss") {
  const std::string law = "2.5*x1^2*x2";
  Trial trial = Trial::of(law, {{1, 9}, {1, 9}}, 96);
  for (std::size_t row = 0; row < 96; row += 12) trial.data.target[row] += 150;
  trial.loss = "mae";
  trial.settings = {{"restarts", 2}};
  check_finds(trial, law, 1e-3);
}

TEST_CASE("Results keep to the allowed operators") {
  const std::string law = "1.5*x1*x1*x2 + 2.5*x2";
  Trial trial = Trial::of(law, {{1, 9}, {1, 9}}, 100);
  trial.operators = {"add", "mul"};
  check_finds(trial, law);
  trial.operators = {"add", "pow"};
  CHECK_THROWS_AS(trial.run(), Unsuitable);
}

TEST_CASE("A law that is too large is cut to the size allowed") {
  Trial trial = Trial::of("2.5*x1^3*x2^2*x3^0.11*x4^0.12*x5^0.13*x6^0.07*x7^0.09",
                          std::vector<Range>(7, {1, 5}), 200);
  trial.constraints.max_size = 11;
  trial.settings = {{"restarts", 0}};
  const auto result = trial.run();
  CHECK(result.front.leader()->complexity <= 11);
  CHECK(result.front.leader()->quality.r2 > 0.9);
}

TEST_CASE("A seed gives one front") {
  Trial trial = Trial::of("sin(x1) + x2", {{1, 3}, {1, 3}}, 100);
  trial.settings = {{"restarts", 2}};
  const auto first = trial.run();
  const auto second = trial.run();
  CHECK(first.evaluations == second.evaluations);
  CHECK(std::ranges::equal(first.front.entries(), second.front.entries(), {}, &Finding::formula,
                           &Finding::formula));
}

}  // namespace lawsmith::test
