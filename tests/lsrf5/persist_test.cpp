#include "check/rehearsal.hpp"
#include "support/bundled.hpp"
#include "support/catch.hpp"
#include "trial.hpp"

namespace lawsmith::test {

TEST_CASE("A task that is restored after every round reports the same formulas") {
  const Trial trial = Trial::of("sin(x1) + exp(x2/x3)", {{1, 3}, {1, 3}, {1, 3}}, 100);
  const Language language = trial.language();
  const Regression regression(language, trial.data, bundled<Loss>("mse"));
  const auto complexity = bundled<Complexity>("nodes");
  const Problem problem{language, regression, *complexity};
  const auto fitter = bundled<Fitter>("lsrf5", {{"restarts", 2}});

  CHECK(check::check_restoring(*fitter, problem, {.rounds = 100'000, .work = 1e5}) > 2);
}

}  // namespace lawsmith::test
