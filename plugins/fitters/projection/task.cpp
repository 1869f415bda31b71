#include "task.hpp"

#include <algorithm>

#include "episode.hpp"
#include "lawsmith/soundness.hpp"
#include "lawsmith/tidier.hpp"
#include "planner.hpp"
#include "refiner.hpp"

namespace lawsmith::projection {
namespace {

/// Enough to round a formula whose residuals are misfit rather than noise.
constexpr std::size_t quick_rows = 200;
/// Of the work, for tidying laws that only fill in the front.
constexpr double promotion_share = 0.25;
constexpr std::size_t pantry_size = 48;
constexpr std::size_t laws_remembered = 256;

class Projection final : public Task {
 public:
  Projection(const Options& options, TaskContext& context)
      : options_(options),
        context_(context),
        regression_(*context.problem().objective.regression()),
        random_(context.random()),
        forms_(forms_for(regression_.language())),
        planner_(options_, context, forms_),
        episode_(context.problem(), forms_, random_, context.meter()),
        refiner_(context.problem(), random_, context.meter()),
        quick_tidier_(context.problem(), context.meter(), quick_rows),
        careful_tidier_(context.problem(), context.meter()) {}

  Next round() override {
    if (!planner_.has_inputs() || regression_.rows() < 3) return Next::done;
    // A rule may forbid the constant that the front starts with.
    if (context_.front().entries().empty()) return Next::wait;
    while (context_.active()) {
      const double before = context_.meter().work;
      const bool refines = !refiner_.is_over();
      if (!refines && episode_.is_over()) {
        begin_something();  // 1. Draw a form, some rows and perhaps a guide, or a law to refine.
      } else if (!refines) {
        episode_.step(pantry_);             // 2. Evolve small pieces; least squares gives the rest.
        if (episode_.is_over()) harvest();  // 3. Make laws of the best, tidy and report them.
      } else {
        refine();  // 4. Graft new parts on to a whole law.
      }
      share_out(context_.meter().work - before, refines);
    }
    return Next::more;
  }

  void persist(Archive& archive) override {
    archive(episode_, refiner_, planner_, refinement_credit_, promotion_credit_, pantry_,
            promoted_);
    if (!archive.restoring()) return;
    const Language& language = regression_.language();
    for (const Expression& piece : pantry_) require_sound(is_sound_piece(piece, language));
  }

 private:
  void begin_something() {
    if (refinement_credit_ > 0 && planner_.is_past_quick_looks())
      return planner_.begin_refinement(refiner_);
    stock_pantry();
    planner_.begin_episode(episode_);
  }

  void refine() {
    if (const auto better = refiner_.step()) promote(better->formula, better->noise);
  }

  /// Refinement is slow, so it comes into its share only as the easy laws are ruled out.
  void share_out(double work, bool refined) {
    const auto episodes = static_cast<double>(planner_.episodes());
    refinement_credit_ +=
        (options_.refinement * episodes / (episodes + 6) - (refined ? 1 : 0)) * work;
    promotion_credit_ += promotion_share * work;
  }

  /// Takes in parts of what any fitter has found.
  void stock_pantry() {
    for (int taken = 0; taken < 4; ++taken) {
      const Expression& formula = random_.chance(0.5)
                                      ? planner_.leader().formula
                                      : random_.pick(context_.front().entries()).formula;
      Expression part =
          to_piece(subtree(formula, random_.below(formula.size())), regression_.language());
      if (part.size() > 1 && part.size() <= 15 && normalise(part, regression_.language()))
        pantry_.push_back(std::move(part));
    }
    forget_oldest(pantry_, pantry_size);
  }

  void harvest() {
    // Without noise, most episodes end in one more approximation, and those can wait.
    const bool matters = planner_.is_noisy() || episode_.is_close();
    for (const Expression& law : episode_.harvest(pantry_)) {
      if (!matters && promotion_credit_ < 0) break;
      if (auto tidied = promote(law, episode_.setup().noise))
        planner_.remember(std::move(*tidied), episode_.setup().form);
    }
  }

  /// Refits a law under the user's loss, rounds it and reports it.
  std::optional<Tidied> promote(const Expression& law, Noise noise) {
    const std::uint64_t shape = hash_shape(law) + static_cast<std::uint64_t>(noise);
    if (std::ranges::find(promoted_, shape) != promoted_.end() && !random_.chance(0.05))
      return std::nullopt;
    promoted_.push_back(shape);
    forget_oldest(promoted_, laws_remembered);

    // Rounding and simplifying may well halve it.
    const Problem& problem = context_.problem();
    const int complexity = problem.complexity.measure(law, problem.language) / 2;
    const double worth_below = promotion_credit_ > 0 ? context_.front().bar(complexity).description
                                                     : planner_.leader().quality.description;
    const double before = context_.meter().work;
    auto tidied = (planner_.is_noisy() ? careful_tidier_ : quick_tidier_)
                      .tidy(law, {.noise = noise, .worth_below = worth_below});
    constexpr double most_debt = 5e6;
    promotion_credit_ = std::max(-most_debt, promotion_credit_ - (context_.meter().work - before));
    if (tidied) context_.report(tidied->formula);
    return tidied;
  }

  Options options_;
  TaskContext& context_;
  const Regression& regression_;
  Random& random_;
  std::vector<Form> forms_;
  Planner planner_;
  Episode episode_;
  Refiner refiner_;
  Tidier quick_tidier_;
  Tidier careful_tidier_;

  double refinement_credit_ = 0;
  double promotion_credit_ = 0;
  std::vector<Expression> pantry_;
  std::vector<std::uint64_t> promoted_;
};

}  // namespace

std::unique_ptr<Task> make_task(const Options& options, TaskContext& context) {
  return std::make_unique<Projection>(options, context);
}

}  // namespace lawsmith::projection
