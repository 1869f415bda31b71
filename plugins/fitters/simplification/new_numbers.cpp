#include "new_numbers.hpp"

#include <cmath>

#include "lawsmith/description.hpp"

namespace lawsmith::simplification {

std::optional<Expression> with_new_numbers(Expression guess, const Problem& problem, Random& random,
                                           Meter& meter) {
  const Language& language = problem.language;
  for (std::size_t i = 0; i < guess.size(); ++i) {
    if (guess[i].is_exact() && use_of(guess, i, language) != Use::exponent)
      guess[i] = free_number(guess[i].number());
  }
  if (count_free_constants(guess) == 0) return std::nullopt;

  const auto scorer = problem.objective.scorer({.rows = 256}, meter);
  Expression best = guess;
  double lowest = scorer->fit(best, {.steps = 30, .tolerance = 1e-4}).loss;
  const double work_limit = meter.work + 5e6;
  for (int start = 0; start < 64 && meter.work < work_limit && !meter.must_stop(); ++start) {
    Expression trial = guess;
    const double spread = std::exp(random.uniform(-1.5, 1));
    for (Node& node : trial) {
      const double factor = std::exp(spread * random.normal()) * (random.chance(0.15) ? -1 : 1);
      if (node.is_free()) node = free_number(factor * (node.number() != 0 ? node.number() : 1));
    }
    const double loss = scorer->fit(trial, {.steps = 30, .tolerance = 1e-4}).loss;
    if (!(loss_level(loss) < loss_level(lowest) - 0.05)) continue;
    lowest = loss;
    best = std::move(trial);
  }
  return best;
}

}  // namespace lawsmith::simplification
