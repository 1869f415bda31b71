#include "task.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "explorer.hpp"
#include "formula.hpp"
#include "lawsmith/work.hpp"

namespace lawsmith::lsrf5 {
namespace {

/// Without a sum, only the bare power law can be written.
Options within_language(Options options, const Language& language) {
  if (!language.find_allowed(Role::sum) && !language.find_allowed(Role::difference)) {
    options.max_terms = 0;
  }
  return options;
}

std::size_t training_rows(const Options& options, std::size_t inputs) {
  if (options.rows > 0) return options.rows;
  return 128 + 4 * std::max<std::size_t>(options.max_terms, 4) * std::min<std::size_t>(inputs, 24);
}

/// Even under additive noise, relative weights keep a few large rows from hiding the small terms.
bool spans_decades(const ColumnSummary& target) {
  return std::max(-target.lowest, target.highest) > 10 * target.typical;
}

/// The attempts are numbered. Each kind of noise in turn gets a power law, then one term, two
/// terms and so on, and after that restarts with each number of terms in turn. If there are units,
/// each attempt is made on dimensionless groups first.
class Lsrf5Task final : public Task {
 public:
  Lsrf5Task(const Options& options, TaskContext& context)
      : context_(context),
        regression_(*context.problem().objective.regression()),
        options_(within_language(options, regression_.language())),
        tidier_(context.problem(), context.meter(),
                training_rows(options, regression_.language().variables().size())) {
    const std::size_t rows = training_rows(options_, regression_.language().variables().size());
    if (auto groups = DimensionlessGroups::simplest(context.problem())) {
      const ColumnUnits& units = context.problem().rule<UnitConsistency>()->units();
      restarts_in_groups_ = units.dimensionless_constants;
      explore({regression_, rows, std::move(groups), units.target.value().offset.value_or(0)});
    }
    explore({regression_, rows});
  }

  Next round() override {
    while (!is_finished() && context_.active()) {
      Explorer& explorer = explorers_[attempts_ % explorers_.size()];
      for (const Network& network : attempt(explorer, attempts_ / explorers_.size())) {
        if (!is_solved()) offer(network, explorer);
      }
      ++attempts_;
    }
    return is_finished() ? Next::done : Next::more;
  }

  void persist(Archive& archive) override {
    archive(attempts_);
    for (Explorer& explorer : explorers_) archive(explorer);
  }

 private:
  void explore(const Lesson& lesson) {
    const auto add = [&](Noise noise) {
      explorers_.emplace_back(lesson, noise, options_.max_terms, context_.meter());
      if (explorers_.back().set().inputs().empty()) explorers_.pop_back();
    };
    add(Noise::additive);
    if (regression_.may_have_relative_noise() || spans_decades(regression_.target_summary())) {
      add(Noise::relative);
    }
  }

  std::vector<Network> attempt(Explorer& explorer, std::size_t turn) {
    Random& random = context_.random();
    if (turn == 0) return explorer.fit_power_law(random);
    if (turn <= options_.max_terms) return explorer.grow(turn, random);
    if (explorer.set().lesson().groups && !restarts_in_groups_) return {};
    return explorer.restart(1 + (turn - 1) % options_.max_terms, random);
  }

  /// Reports the network rounded, and also as it is: that is longer, but has the lower loss.
  void offer(Network network, Explorer& explorer) {
    const Bar fewer_terms = explorer.bar(network.terms.size());
    const bool worth_rounding = network.description < fewer_terms.description;
    const bool worth_keeping =
        network.error < fewer_terms.loss && explorer.noise() == Noise::additive &&
        regression_.loss().traits().quadratic && !options_.rounding.force_fractions;
    auto formula = to_formula(network, explorer.set(), regression_.language());
    if (formula && worth_rounding && !report_rounded(*formula, explorer) &&
        fullness(*formula) > 1) {
      formula = cut_to_size(std::move(network), explorer);
      if (formula) report_rounded(*formula, explorer);
    }
    if (!formula || !worth_keeping || is_solved()) return;
    context_.meter().count(0, simplification_work(*formula));
    if (const auto plain = simplifier_.restate(*formula)) context_.report(*plain);
  }

  /// Returns false if it has no rounded form within the constraints.
  bool report_rounded(const Expression& formula, const Explorer& explorer) {
    // At best every exponent becomes 1, which halves a formula.
    constexpr double hopeless = 2.5;
    if (fullness(formula) > hopeless) return false;
    TidyOptions rounding = options_.rounding;
    if (regression_.may_have_relative_noise()) rounding.noise = explorer.noise();
    const auto tidied = tidier_.tidy(formula, rounding);
    if (tidied) context_.report(tidied->formula);
    return tidied.has_value();
  }

  std::optional<Expression> cut_to_size(Network network, Explorer& explorer) {
    while (!context_.meter().must_stop()) {
      network = explorer.smaller(network);
      auto formula = to_formula(network, explorer.set(), regression_.language());
      if (!formula || fullness(*formula) <= 1) return formula;
    }
    return std::nullopt;
  }

  /// Its complexity, as a share of the largest that is allowed.
  [[nodiscard]] double fullness(const Expression& formula) const {
    const Problem& problem = context_.problem();
    return problem.complexity.measure(formula, problem.language) /
           static_cast<double>(problem.constraints.max_size);
  }

  /// An exact network has been tried with a term fewer before it is reported.
  [[nodiscard]] bool is_solved() const {
    const Finding* leader = context_.front().leader();
    return leader != nullptr && leader->quality.exact;
  }

  [[nodiscard]] bool is_finished() const {
    const std::size_t turns = 1 + options_.max_terms * (1 + options_.restarts);
    return attempts_ >= turns * explorers_.size() || regression_.target_summary().is_constant() ||
           is_solved();
  }

  TaskContext& context_;
  const Regression& regression_;
  Options options_;
  Tidier tidier_;
  Simplifier simplifier_{regression_.language(), context_.problem().complexity,
                         regression_.input_signs()};
  std::deque<Explorer> explorers_;
  bool restarts_in_groups_ = false;  // If constants may carry units, groups are only a first guess.
  std::size_t attempts_ = 0;
};

}  // namespace

std::unique_ptr<Task> make_task(const Options& options, TaskContext& context) {
  return std::make_unique<Lsrf5Task>(options, context);
}

}  // namespace lawsmith::lsrf5
