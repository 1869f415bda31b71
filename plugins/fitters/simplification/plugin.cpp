#include <algorithm>
#include <tuple>

#include "lawsmith/fitter.hpp"
#include "lawsmith/simplifier.hpp"
#include "lawsmith/soundness.hpp"
#include "lawsmith/tidier.hpp"
#include "lawsmith/work.hpp"
#include "new_numbers.hpp"
#include "variants.hpp"

namespace lawsmith::simplification {
namespace {

struct Options {
  TidyOptions tidy;
  bool use_data;
  std::size_t rows;
  double share;
};

/// Entries within this many nats of the shortest description might yet become it.
constexpr double contention = 12;

class Simplification final : public Task {
 public:
  Simplification(TaskContext& context, const Options& options)
      : context_(context),
        problem_(context.problem()),
        options_(options),
        simplifier_(problem_.language, problem_.complexity, input_signs()) {
    if (options.use_data && problem_.objective.regression() != nullptr) {
      tidier_.emplace(problem_, context.meter(), options.rows);
    }
  }

  Next round() override {
    while (context_.active()) {
      if (guesses_done_ < problem_.guesses.size() && variants_.empty()) {
        take_up(problem_.guesses[guesses_done_++]);
      } else if (const auto entry = next_entry(!variants_.empty())) {
        const Assessment& leader = context_.front().leader()->quality;
        const bool contends = entry->quality.description <= leader.description + contention;
        improve(entry->formula, entry->quality.noise, contends);
      } else if (!variants_.empty()) {
        const Finding* leader = context_.front().leader();
        tidy_and_report(variants_.back(),
                        leader != nullptr ? leader->quality.noise : Noise::additive);
        variants_.pop_back();
      } else {
        return Next::wait;
      }
    }
    return Next::more;
  }

  void persist(Archive& archive) override {
    archive(guesses_done_, visited_, variants_);
    if (archive.restoring()) require_sound(are_well_formed(variants_, problem_.language));
  }

 private:
  [[nodiscard]] std::vector<Sign> input_signs() const {
    const Regression* regression = problem_.objective.regression();
    return regression != nullptr ? regression->input_signs() : std::vector<Sign>{};
  }

  /// The most promising entry of the front that has not had its turn.
  std::optional<Finding> next_entry(bool only_the_leader) {
    const Finding* best = nullptr;
    std::vector<std::uint64_t> still_there;
    const auto promise = [](const Finding& entry) {
      return std::tuple(!entry.quality.exact, entry.quality.description, entry.quality.loss);
    };
    for (const Finding& entry : context_.front().entries()) {
      const std::uint64_t shape = hash_shape(entry.formula);
      if (std::ranges::find(visited_, shape) != visited_.end()) {
        still_there.push_back(shape);
      } else if (best == nullptr || promise(entry) < promise(*best)) {
        best = &entry;
      }
    }
    visited_ = std::move(still_there);
    if (best == nullptr || (only_the_leader && best != context_.front().leader()))
      return std::nullopt;
    visited_.push_back(hash_shape(best->formula));
    return *best;
  }

  void take_up(const Expression& guess) {
    improve(guess, Noise::additive, true);
    const Finding* leader = context_.front().leader();
    if (!tidier_ || context_.meter().must_stop() || (leader != nullptr && leader->quality.exact))
      return;
    if (const auto other = with_new_numbers(guess, problem_, context_.random(), context_.meter()))
      tidy_and_report(*other, Noise::additive);
  }

  void improve(const Expression& formula, Noise noise, bool thoroughly) {
    context_.meter().count(1, simplification_work(formula));
    const auto simpler = simplifier_.restate(formula);
    if (simpler) context_.report(*simpler);
    if (!tidier_) return;

    const auto tidied = tidy_and_report(formula, noise);
    if (!tidied || !thoroughly) return;
    if (problem_.objective.has_likelihood() && noise == Noise::relative) {
      // The front also wants the constants with the lowest loss, which relative noise does not
      // give.
      Expression refitted = *tidied;
      problem_.objective.scorer({}, context_.meter())->fit(refitted, {.steps = 5});
      context_.report(refitted);
    }
    variants_ = with_a_coefficient_outside(*tidied, problem_.language);
    context_.meter().count(0, 6 * simplification_work(*tidied));
    for (Expression& variant : simplifier_.rearrangements(*tidied)) {
      // Multiplying out can give hundreds of terms, from which no pruning finds its way back.
      if (variant.size() <= 3 * tidied->size()) variants_.push_back(std::move(variant));
    }
  }

  std::optional<Expression> tidy_and_report(ExpressionView formula, Noise noise) {
    if (context_.meter().must_stop()) return std::nullopt;
    TidyOptions options = options_.tidy;
    options.noise = noise;
    auto tidied = tidier_->tidy(formula, options);
    if (!tidied) return std::nullopt;
    context_.report(tidied->formula);
    return std::move(tidied->formula);
  }

  TaskContext& context_;
  const Problem& problem_;
  Options options_;
  Simplifier simplifier_;
  std::optional<Tidier> tidier_;
  std::size_t guesses_done_ = 0;
  std::vector<Expression> variants_;  // Other ways to write the last contender, still to be tried.
  std::vector<std::uint64_t> visited_;  // Shapes of entries that are still on the front.
};

class SimplificationFitter final : public Fitter {
 public:
  explicit SimplificationFitter(const Settings& settings)
      : options_{{.largest_denominator = static_cast<int>(settings.integer("largest_denominator")),
                  .prune = settings.flag("prune")},
                 settings.flag("use_data"),
                 settings.count("rows"),
                 settings.number("share")} {}

  [[nodiscard]] double share() const override { return options_.share; }
  [[nodiscard]] bool has_last_word() const override { return true; }
  [[nodiscard]] std::unique_ptr<Task> start(TaskContext& context) const override {
    return std::make_unique<Simplification>(context, options_);
  }

 private:
  Options options_;
};

}  // namespace
}  // namespace lawsmith::simplification

LAWSMITH_PLUGIN(plugin) {
  using namespace lawsmith;
  plugin.add<simplification::SimplificationFitter>(
      "simplification",
      "Rewrites the guesses, and what other fitters find, as a person would write them",
      {{"use_data", true,
        "also make the rewrites that the data must confirm: rounding and pruning"},
       {"prune", true, "remove parts that do not matter"},
       {"largest_denominator", 10, "of the fractions that constants may be rounded to",
        between(1, 100)},
       {"rows", 8192, "the most rows on which a rewrite is decided", at_least(16)},
       {"share", 0.15, "its claim on the budget, against the other fitters'", above(0)}});
}
