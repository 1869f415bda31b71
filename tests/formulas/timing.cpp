#include <ctime>
#include <iostream>

#include "samples.hpp"
#include "support/bundled.hpp"
#include "support/catch.hpp"

namespace lawsmith::test {

// Hidden unless named. It gives the figure for `simplification_work`.
TEST_CASE("time the simplifier", "[.timing]") {
  const Language language = make_language({"a", "b", "c", "d"});
  const auto nodes = bundled<Complexity>("nodes");
  Simplifier simplifier(language, *nodes, std::vector(4, Sign::positive));
  Random random{3};
  for (const std::size_t size : {15U, 25U, 40U, 300U, 3000U}) {
    std::vector<Expression> formulas(200'000 / size);
    double total = 0;
    for (Expression& formula : formulas) {
      formula = random_formula(language, language.allowed(), size, random);
      total += static_cast<double>(formula.size());
    }
    const std::clock_t start = std::clock();
    for (const Expression& formula : formulas) simplifier.simplify(formula);
    const double microseconds = 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    const auto count = static_cast<double>(formulas.size());
    std::cout << total / count << " nodes: " << microseconds / count << " us a formula, "
              << microseconds / total << " us a node\n";
  }
}

}  // namespace lawsmith::test
