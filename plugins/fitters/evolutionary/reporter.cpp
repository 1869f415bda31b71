#include "reporter.hpp"

#include <algorithm>

#include "lawsmith/soundness.hpp"

namespace lawsmith::evolutionary {
namespace {

constexpr std::size_t offers_remembered = 256;
constexpr double fit_tolerance = 1e-5;
/// What a few more constants gain on any sample, in the loss level times its rows.
constexpr double gain_by_chance = 20;

}  // namespace

Reporter::Reporter(const Options& options, TaskContext& context, Grader& grader)
    : options_(options),
      context_(context),
      problem_(context.problem()),
      grader_(grader),
      checker_(problem_.objective.scorer({.rows = options.report_rows}, context.meter())),
      tried_(offers_remembered) {
  if (problem_.objective.rows() > options.report_rows) {
    all_rows_ = problem_.objective.scorer({}, context.meter());
    least_gain_ = std::max(least_gain_, gain_by_chance / static_cast<double>(options.report_rows));
  }
  if (!checker_->can_scale()) return;
  Expression formula{free_number(1)};
  const int bare = problem_.complexity.measure(formula, problem_.language);
  scale_and_shift(formula, 1, 1, problem_.language);
  scaling_complexity_ = problem_.complexity.measure(formula, problem_.language) - bare;
}

void Reporter::persist(Archive& archive) {
  archive(allowance_, tried_);
  require_sound(tried_.size() == offers_remembered);
}

int Reporter::least_complexity(const Grade& grade) const {
  return grade.complexity - (grade.scaled ? scaling_complexity_ : 0);
}

double Reporter::lead(int complexity, double level) const {
  return loss_level(context_.front().bar(complexity).loss) - level;
}

bool Reporter::offer_one(std::span<Elite> elites) {
  Elite* best = nullptr;
  double best_lead = -options_.report_margin;
  double simpler_level = invalid_loss;
  for (Elite& elite : elites) {
    const Grade& grade = elite.member.grade;
    if (grade.level >= simpler_level) continue;
    simpler_level = grade.level;
    const double sure_lead = lead(grade.complexity, grade.level);
    if (elite.offered || (allowance_ < 0 && sure_lead < options_.urgent_gain)) continue;
    // Whether it needs its scale and offset is not known yet.
    const double promise = (sure_lead + lead(least_complexity(grade), grade.level)) / 2;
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
  const Grade& grade = member.grade;
  Expression formula = member.formula;
  if (grade.scaled) scale_and_shift(formula, grade.scale, grade.offset, problem_.language);
  if (lead(least_complexity(grade), loss_level(checker_->loss(formula))) < -options_.report_margin)
    return;
  const double level = fit(*checker_, formula);
  if (!std::isfinite(level)) return;
  const auto rounded = static_cast<std::int64_t>(level / least_gain_);
  const std::uint64_t key = scramble(scramble(rounded) + formula.size());
  if (std::exchange(tried_[key % tried_.size()], key) == key) return;
  report_shortest_first(formula, level, least_complexity(grade), grade.scaled ? 2 : 0);
}

void Reporter::report_shortest_first(const Expression& formula, double level, int least,
                                     int optional_numbers) {
  if (!is_gain(level, least)) return;
  if (optional_numbers > 0 && !context_.meter().must_stop()) {
    Expression shorter(formula.begin(), formula.end() - 2);
    const double shorter_level = fit(*checker_, shorter);
    report_shortest_first(shorter, shorter_level, least, optional_numbers - 1);
  }

  Expression simplest = formula;
  grader_.restate(simplest);
  if (!problem_.admits(simplest)) simplest = formula;
  const auto complexity = problem_.admits(simplest);
  if (!complexity || !is_gain(level, *complexity)) return;
  if (all_rows_) fit(*all_rows_, simplest);
  context_.report(simplest);
}

double Reporter::fit(Scorer& scorer, Expression& formula) const {
  return loss_level(
      scorer.fit(formula, {static_cast<int>(options_.report_steps), fit_tolerance}).loss);
}

bool Reporter::is_gain(double level, int complexity) {
  double to_beat = context_.front().bar(complexity).loss;
  // Losses on a sample compare only with others on that sample.
  const auto entries = context_.front().entries();
  if (all_rows_) {
    const auto rival = std::ranges::find(entries, to_beat,
                                         [](const Finding& entry) { return entry.quality.loss; });
    if (rival != entries.end()) to_beat = checker_->loss(rival->formula);
  }
  return level < loss_level(to_beat) - least_gain_;
}

}  // namespace lawsmith::evolutionary
