// Prints the CPU time of formulas with a defined operator over that of the same formulas written
// out, and fails if a ratio is above the target.

#include <algorithm>
#include <cmath>
#include <ctime>
#include <iomanip>
#include <iostream>

#include "lawsmith/evaluator.hpp"
#include "lawsmith/text.hpp"
#include "support/bundled.hpp"

namespace lawsmith {
namespace {

constexpr double target_ratio = 1.2;

struct Case {
  std::vector<std::string> arguments;
  std::string body;
  std::string formula;  ///< It calls the definition `f`.
};

template <class T>
double time_ratio(const Expression& defined, const Language& language, std::size_t rows,
                  bool derivatives) {
  Column<T> a(padded(rows));
  for (std::size_t i = 0; i < a.size(); ++i) a[i] = static_cast<T>(1.5 + std::sin(i));
  const Column<T> b(a.rbegin(), a.rend());
  const std::array<const void*, 2> inputs{a.data(), b.data()};
  Evaluator<T> evaluator(language);
  const auto ticks = [&](const Expression& formula) {
    const std::clock_t start = std::clock();
    for (std::size_t i = 0; i < 400'000 / rows; ++i) {
      if (derivatives) {
        evaluator.record(formula, inputs, {0, rows});
        evaluator.derivatives(By::free_constants);
      } else {
        evaluator.values(formula, inputs, {0, rows});
      }
    }
    return static_cast<double>(std::clock() - start);
  };
  const Expression written = expand(defined, language);
  std::vector<double> ratios(31);
  for (double& ratio : ratios) ratio = ticks(defined) / ticks(written);
  std::ranges::sort(ratios);
  return ratios[ratios.size() / 2];
}

bool meets_target(const Case& trial) {
  const Language inner = test::make_language(trial.arguments);
  std::vector<Operator> known = test::bundled_operators();
  known.push_back(
      {.name = "f",
       .arity = trial.arguments.size(),
       .definition = std::make_shared<Definition>(as_definition(parse(trial.body, inner), inner))});
  const Language language(known, {}, {"a", "b"});
  const Expression formula = parse(trial.formula, language);
  double worst = 0;
  for (const std::size_t rows : {100, 1000}) {
    std::cout << "| `" << trial.body << "` | `" << trial.formula << "` | " << rows << " |";
    for (const bool derivatives : {false, true}) {
      const double single = time_ratio<float>(formula, language, rows, derivatives);
      const double precise = time_ratio<double>(formula, language, rows, derivatives);
      std::cout << ' ' << single << ", " << precise << " |";
      worst = std::max({worst, single, precise});
    }
    std::cout << '\n';
  }
  return worst <= target_ratio;
}

}  // namespace
}  // namespace lawsmith

int main() {
  const std::vector<lawsmith::Case> cases = {
      {{"x"}, "exp(-x^2)", "2.5*f(0.7*a) + b"},
      {{"x"}, "x/(1 + abs(x))", "2.5*f(0.7*a) + b"},
      {{"x"}, "1/(1 + exp(-x))", "f(0.7*a)*f(b - 1.2)"},
      {{"x", "y"}, "x*y/(x + y)", "2.5*f(a, b)"},
      {{"x", "m", "s"}, "exp(-((x - m)/s)^2/2)/s", "2.5*f(a, 1.2, 0.7)"}};
  std::cout << std::fixed << std::setprecision(2)
            << "| Definition of `f` | Formula | Rows | Values | With derivatives |\n"
            << "|---|---|---|---|---|\n";
  return std::ranges::count(cases, false, lawsmith::meets_target) == 0 ? 0 : 1;
}
