#include "search/seeding.hpp"

#include <cmath>
#include <stdexcept>

#include "base/strings.hpp"
#include "lawsmith/description.hpp"
#include "lawsmith/regression.hpp"
#include "lawsmith/template.hpp"
#include "lawsmith/text.hpp"
#include "search/worker.hpp"

namespace lawsmith::core {
namespace {

/// On a longer table, fitting on all rows would spend the search's time before it starts.
constexpr std::size_t fitting_rows = 20'000;

Expression first_constant(const Problem& problem, std::uint64_t seed) {
  const Regression* regression = problem.objective.regression();
  if (regression == nullptr) {
    Random random{seed};
    return {free_constant(problem.language.values().draw(random))};
  }
  // Zero is no start for other targets: a Poisson loss, for one, cannot accept it.
  const double target = regression->sample<double>(1).target[0];
  const ColumnSummary& summary = regression->target_summary();
  return {free_number(target != 0 || summary.is_constant() ? target : summary.typical)};
}

void fit(Expression& formula, const Objective& objective, Meter& meter) {
  objective.scorer({.rows = fitting_rows}, meter)->fit(formula, {});
  if (objective.rows() > fitting_rows && !meter.must_stop()) {
    objective.scorer({}, meter)->fit(formula, {.steps = 1});
  }
}

/// A guess may have the right shape and the wrong numbers, whole ones among them. So this frees
/// them all but the exponents, and fits from several starts. Nothing if the guess has no numbers.
std::optional<Expression> with_new_numbers(Expression guess, const Problem& problem,
                                           std::uint64_t seed, Meter& meter) {
  const Language& language = problem.language;
  for (std::size_t i = 0; i < guess.size(); ++i) {
    if (guess[i].is_exact() && use_of(guess, i, language) != Use::exponent)
      guess[i] = free_number(guess[i].number());
  }
  if (!language.is_real() || count_free_constants(guess) == 0) return std::nullopt;

  const auto scorer = problem.objective.scorer({.rows = 256}, meter);
  Random random{seed};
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

/// Whatever the clock says.
void offer_judged(ExpressionView formula, const std::string& source, const Problem& problem,
                  const Front& front, const std::function<void(Finding)>& offer) {
  Meter unlimited;
  if (auto finding = judge(formula, source, problem, front, unlimited)) offer(std::move(*finding));
}

}  // namespace

void seed_front(const Problem& problem, std::uint64_t seed, const std::atomic<bool>& time_is_up,
                const Front& front, const std::function<void(Finding)>& offer) {
  Meter meter{.time_is_up = &time_is_up};
  const auto consider = [&](ExpressionView formula, const std::string& source) {
    offer_judged(formula, source, problem, front, offer);
  };
  std::string subject = "a constant";
  try {
    const auto* outer_form = problem.rule<TemplateRule>();
    for (Expression simplest :
         outer_form != nullptr ? outer_form->seeds() : std::vector<Expression>{first_constant(problem, seed)}) {
      fit(simplest, problem.objective, meter);
      consider(simplest, outer_form != nullptr ? "template" : "constant");
    }
    for (Expression guess : problem.guesses) {
      subject = "the guess " + in_quotes(print(guess, problem.language));
      consider(guess, "guess");
      if (meter.must_stop()) continue;
      auto renumbered = with_new_numbers(guess, problem, seed, meter);
      fit(guess, problem.objective, meter);
      consider(guess, "guess");
      if (!renumbered || meter.must_stop()) continue;
      fit(*renumbered, problem.objective, meter);
      consider(*renumbered, "guess");
    }
  } catch (...) {
    throw std::runtime_error("cannot score " + subject + ": " + current_error());
  }
}

void judge_again(std::span<const Finding> findings, const Problem& problem, const Front& front,
                 const std::function<void(Finding)>& offer) {
  for (const Finding& old : findings) offer_judged(old.formula, old.fitter, problem, front, offer);
}

}  // namespace lawsmith::core
