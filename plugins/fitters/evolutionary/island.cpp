#include "island.hpp"

#include <algorithm>
#include <cmath>

#include "breeder.hpp"
#include "era.hpp"
#include "lawsmith/soundness.hpp"
#include "overhead.hpp"
#include "reporter.hpp"

namespace lawsmith::evolutionary {
namespace {

enum class Phase : std::uint8_t { found, settle, evolve, polish, report, migrate, review };

/// Noise or outliers that no formula explains leave all losses close together, where the penalties
/// would swamp their differences.
double contrast(const Front& front, const Options& options) {
  if (front.entries().size() < 2) return 1;
  const double gain = loss_level(front.entries().front().quality.loss) -
                      loss_level(front.bar(Constraints::unlimited).loss);
  return gain > 0 ? std::clamp(options.full_gain / gain, 1.0, most_contrast) : 1;
}

/// The method of Cranmer's PySR (arXiv 2305.01582). A cycle is longer than the host's round, so
/// each phase does a small piece of its work and returns whether it has finished.
class Island final : public Task {
 public:
  Island(const Options& options, TaskContext& context)
      : options_(options),
        context_(context),
        random_(context.random()),
        population_(options),
        grader_(options, context.problem(), context.meter()),
        breeder_(options, context.problem(), grader_),
        reporter_(options, context, grader_) {}

  Next round() override {
    // A new island has much to report, so they set in one by one and spare a short search that
    // cost.
    constexpr std::size_t latest_round = 30;
    if (rounds_waited_ < std::min(3 * context_.index(), latest_round)) {
      ++rounds_waited_;
      return Next::more;
    }
    const auto received = context_.received();
    if (!received.empty()) visitors_.assign(received.begin(), received.end());
    while (context_.active()) {
      const double work_before = context_.meter().work;
      const Phase next = advance();
      reporter_.earn(context_.meter().work - work_before);
      if (std::exchange(phase_, next) != next) step_ = 0;
      const bool nothing_can_live = phase_ == Phase::found && population_.size() == 0;
      if (nothing_can_live) return Next::done;
    }
    return Next::more;
  }

  void persist(Archive& archive) override {
    archive(rounds_waited_, phase_, step_, eras_, era_, population_, reporter_, visitors_);
    if (!archive.restoring()) return;
    require_sound(is_sound());
    if (eras_ > 0) grader_.set_trial(era_.trial);
  }

 private:
  [[nodiscard]] bool is_sound() const {
    const Problem& problem = context_.problem();
    const Sampling& sampling = era_.trial.sampling;
    const bool has_trial =
        (sampling.rows == options_.rows || sampling.rows == options_.isolated_rows) &&
        era_.trial.longest <= options_.longest;
    return phase_ <= Phase::review && (eras_ > 0 ? has_trial : phase_ == Phase::found) &&
           (phase_ != Phase::evolve || step_ <= options_.steps) &&
           population_.is_sound(problem.language) && are_well_formed(visitors_, problem.language);
  }

  Phase advance() {
    switch (phase_) {
      case Phase::found:  // 1. Draw a sample of rows, and start from small random trees.
        found();
        return Phase::settle;
      case Phase::settle:
        return settle() ? Phase::evolve : phase_;
      case Phase::evolve:  // 2. Mutate or cross tournament winners, as the temperature falls.
        return evolve() ? Phase::polish : phase_;
      case Phase::polish:  // 3. Simplify members, and fit their constants.
        return polish() ? Phase::report : phase_;
      case Phase::report:  // 4. Merge the best of each complexity into the hall of fame.
        return reporter_.offer_one(population_.elites()) ? phase_ : Phase::migrate;
      case Phase::migrate:  // 5. Take in formulas from the hall of fame and from other islands.
        return migrate() ? Phase::review : phase_;
      case Phase::review:  // 6. Start afresh if progress has stopped.
        break;
    }
    return review() ? Phase::evolve : Phase::found;
  }

  void found() {
    // At first the open islands are the leading ones, so that guesses are always taken up.
    const double lot =
        eras_++ > 0 ? random_.uniform()
                    : static_cast<double>(context_.index()) / static_cast<double>(options_.islands);
    era_ = lot < options_.open_islands ? open_era(options_, random_)
                                       : isolated_era(options_, context_.problem(), random_);
    if (!era_.open && !context_.problem().guesses.empty() && random_.chance(0.5))
      era_ = guessed_era();
    grader_.set_trial(era_.trial);
    population_.clear();
    const Problem& problem = context_.problem();
    const std::size_t rows = std::min(problem.objective.rows(), era_.trial.sampling.rows);
    context_.meter().count(0, overhead::sampling(rows, problem.language.variables().size()));
  }

  /// Among the front's approximations a guess is never bred from, so it gets eras of its own.
  Era guessed_era() {
    const auto& guesses = context_.problem().guesses;
    Era era = isolated_era(options_, context_.problem(), random_);
    era.guess = 1 + random_.below(guesses.size());
    constexpr std::size_t room_to_grow = 6;
    Expression guess = guesses[era.guess - 1];
    breeder_.naturalise(guess, random_);
    grader_.loosen(guess);
    era.trial.longest = std::min(options_.longest, guess.size() + room_to_grow);
    era.trial.most_constants += count_free_constants(guess) + 1;
    return era;
  }

  bool settle() {
    if (step_++ < options_.members) {
      add_new_tree();
      return false;
    }
    const auto& guesses = context_.problem().guesses;
    if (has_guess()) adopt_guess(guesses[era_.guess - 1]);
    if (!era_.open) return true;
    const auto known = context_.front().entries();
    const std::size_t next = step_ - options_.members - 1;
    if (next >= guesses.size() + known.size()) return true;
    next < guesses.size() ? adopt_guess(guesses[next])
                          : adopt(known[next - guesses.size()].formula);
    return false;
  }

  void add_new_tree() {
    context_.meter().count(0, overhead::breeding);
    breeder_.new_tree(child_.formula, random_);
    if (grader_.grade(child_)) population_.replace_oldest(child_);
  }

  bool evolve() {
    for (; step_ < options_.steps && context_.active(); ++step_) {
      if (population_.size() == 0) {
        add_new_tree();
      } else if (has_guess() && random_.chance(0.25)) {
        vary_guess();
      } else if (random_.chance(options_.crossover)) {
        cross();
      } else {
        mutate();
      }
    }
    return step_ == options_.steps;
  }

  [[nodiscard]] double temperature() const {
    return 1 - static_cast<double>(step_) / static_cast<double>(options_.steps);
  }

  const Member& choose_parent() {
    context_.meter().count(0, overhead::breeding);
    return random_.chance(options_.elite_parents) ? *population_.any_elite(random_)
                                                  : population_.tournament(random_);
  }

  void mutate() {
    child_ = choose_parent();
    const double to_beat = population_.fitness(child_.grade);
    Mutation mutation = breeder_.draw_mutation(random_);
    if (mutation == Mutation::do_nothing) return population_.replace_oldest(child_);
    Change change = breeder_.mutate(child_.formula, mutation, temperature(), random_);
    while (random_.chance(options_.mutate_again)) {
      mutation = breeder_.draw_mutation(random_);
      change = std::max(change, breeder_.mutate(child_.formula, mutation, temperature(), random_));
    }
    if (change != Change::none) try_child(child_, to_beat, change);
  }

  [[nodiscard]] bool has_guess() const {
    return era_.guess > 0 && era_.guess <= context_.problem().guesses.size();
  }

  /// A guess that lacks one term may fit worse than that term alone, and never win a tournament.
  void vary_guess() {
    context_.meter().count(0, overhead::breeding);
    child_.formula = context_.problem().guesses[era_.guess - 1];
    breeder_.naturalise(child_.formula, random_);
    grader_.loosen(child_.formula);
    breeder_.mutate(child_.formula, breeder_.draw_mutation(random_), 1, random_);
    try_child(child_, population_.fitness(population_.best()), Change::needs_fit);
  }

  void cross() {
    child_ = choose_parent();
    sibling_ = choose_parent();
    breeder_.cross(child_.formula, sibling_.formula, random_);
    for (Member* child : {&child_, &sibling_}) {
      if (!context_.meter().must_stop())
        try_child(*child, population_.fitness(child->grade), Change::made);
    }
  }

  /// A child that is not much worse than its parent, and is new, replaces the oldest member.
  void try_child(Member& child, double parent_fitness, Change change) {
    if (!grader_.grade(child)) return;
    if (change == Change::needs_fit || random_.chance(options_.fit_children) ||
        population_.is_record(child.grade)) {
      grader_.fit(child);
    }
    if (!population_.is_record(child.grade)) {
      const double rise = population_.fitness(child.grade) - parent_fitness;
      const double heat = options_.annealing * temperature();
      if (heat > 0 && rise > 0 && !random_.chance(std::exp(-rise / heat))) return;
      if (population_.has_twin(child)) return;
    }
    population_.replace_oldest(child);
  }

  bool polish() {
    const std::size_t place = step_++;
    if (place >= population_.size()) return true;
    const bool simplifies = random_.chance(options_.simplify_members);
    if (!simplifies && !random_.chance(options_.fit_members)) return false;
    child_ = population_[place];
    if (simplifies) {
      grader_.simplify(child_.formula);
      grader_.unscale(child_.formula);
      if (!grader_.grade(child_)) return false;
    }
    grader_.fit(child_);
    population_.replace(place, child_);
    return false;
  }

  bool migrate() {
    if (!era_.open || step_++ >= options_.members) return true;
    const auto known = context_.front().entries();
    if (!known.empty() && random_.chance(options_.front_migration)) {
      adopt(random_.pick(known).formula);
    } else if (!visitors_.empty() && random_.chance(options_.island_migration)) {
      adopt(random_.pick(visitors_));
    }
    return false;
  }

  void adopt_guess(Expression guess) {
    breeder_.naturalise(guess, random_);
    adopt(guess);
  }

  void adopt(ExpressionView formula) {
    child_.formula.assign(formula.begin(), formula.end());
    grader_.loosen(child_.formula);
    if (!grader_.grade(child_)) return;
    grader_.fit(child_);
    if (!population_.has_twin(child_)) population_.replace_oldest(child_);
  }

  /// Returns whether the era goes on.
  bool review() {
    context_.meter().count(0, overhead::cycle);
    if (const Member* elite = population_.any_elite(random_)) context_.send(elite->formula);
    population_.set_contrast(contrast(context_.front(), options_));
    if (population_.cost(population_.best()) < population_.cost(era_.best) - options_.progress) {
      era_.best = population_.best();
      era_.idle_cycles = 0;
    }
    return era_.idle_cycles++ < options_.patience;
  }

  const Options& options_;
  TaskContext& context_;
  Random& random_;
  Phase phase_ = Phase::found;
  std::size_t step_ = 0;  // Within the phase.
  std::size_t eras_ = 0;
  Era era_;
  Population population_;
  Grader grader_;
  Breeder breeder_;
  Reporter reporter_;
  std::size_t rounds_waited_ = 0;
  std::vector<Expression> visitors_;
  Member child_;
  Member sibling_;
};

}  // namespace

std::unique_ptr<Task> make_island(const Options& options, TaskContext& context) {
  return std::make_unique<Island>(options, context);
}

}  // namespace lawsmith::evolutionary
