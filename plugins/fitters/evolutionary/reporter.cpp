#include "reporter.hpp"

#include <algorithm>

namespace lawsmith::evolutionary {
namespace {

constexpr std::size_t offers_remembered = 256;
constexpr double fit_tolerance = 1e-5;
constexpr double least_gain = 1e-4;  // In the loss level.

}  // namespace

Reporter::Reporter(const Options& options, TaskContext& context, Grader& grader)
    : options_(options),
      context_(context),
      problem_(context.problem()),
      grader_(grader),
      all_rows_(problem_.objective.scorer({}, context.meter())),
      tried_(offers_remembered) {
  if (!all_rows_->can_scale()) return;
  formula_ = {free_number(1)};
  const int bare = problem_.complexity.measure(formula_, problem_.language);
  apply_number(formula_, Role::product, 1, problem_.language);
  apply_number(formula_, Role::sum, 1, problem_.language);
  scaling_complexity_ = problem_.complexity.measure(formula_, problem_.language) - bare;
}

double Reporter::lead(const Grade& grade, double level) const {
  const int least = grade.complexity - (grade.scaled ? scaling_complexity_ : 0);
  return loss_level(context_.front().bar(least).loss) - level;
}

bool Reporter::offer_one(std::span<Elite> elites) {
  if (allowance_ < 0) return false;
  Elite* best = nullptr;
  double best_lead = -options_.report_margin;
  double simpler_level = invalid_loss;
  for (Elite& elite : elites) {
    const Grade& grade = elite.member.grade;
    if (grade.level >= simpler_level) continue;
    simpler_level = grade.level;
    // Against the front at its full complexity, so that a sure gain goes first.
    const double sure = loss_level(context_.front().bar(grade.complexity).loss) - grade.level;
    const double promise = elite.offered ? -invalid_loss : (sure + lead(grade, grade.level)) / 2;
    if (promise <= best_lead) continue;
    best = &elite;
    best_lead = promise;
  }
  if (best == nullptr) return false;

  const double work_before = context_.meter().work;
  best->offered = true;
  offer(best->member);
  allowance_ -= context_.meter().work - work_before;
  return true;
}

void Reporter::offer(const Member& member) {
  const Language& language = problem_.language;
  const Grade& grade = member.grade;
  formula_ = member.formula;
  if (grade.scaled) {
    apply_number(formula_, Role::product, grade.scale, language);
    apply_number(formula_, Role::sum, grade.offset, language);
  }
  if (lead(grade, loss_level(all_rows_->loss(formula_))) < -options_.report_margin) return;

  const double loss = fit(formula_);
  if (lead(grade, loss_level(loss)) <= least_gain) return;
  const auto rounded = static_cast<std::int64_t>(loss_level(loss) / least_gain);
  const std::uint64_t key = scramble(scramble(rounded) + formula_.size());
  if (std::exchange(tried_[key % tried_.size()], key) == key) return;
  if (!grade.scaled) return report(formula_, loss);

  // It may do as well without the offset, and then without the scale.
  Expression shorter = formula_;
  report(formula_, loss);
  for (int dropped = 0; dropped < 2 && !context_.meter().must_stop(); ++dropped) {
    shorter.resize(shorter.size() - 2);
    formula_ = shorter;
    const double shorter_loss = fit(formula_);
    if (lead(grade, loss_level(shorter_loss)) <= 0) break;
    report(formula_, shorter_loss);
  }
}

double Reporter::fit(Expression& formula) {
  return all_rows_->fit(formula, {static_cast<int>(options_.report_steps), fit_tolerance}).loss;
}

void Reporter::report(Expression& formula, double loss) {
  const Expression original = formula;
  grader_.simplify(formula);
  if (!problem_.admits(formula)) formula = original;
  const auto complexity = problem_.admits(formula);
  if (complexity &&
      loss_level(loss) < loss_level(context_.front().bar(*complexity).loss) - least_gain) {
    context_.report(formula);
  }
}

}  // namespace lawsmith::evolutionary
