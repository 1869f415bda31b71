#include "refiner.hpp"

#include <cmath>

#include "lawsmith/soundness.hpp"

namespace lawsmith::projection {
namespace {

constexpr std::size_t few_rows = 96;
constexpr std::size_t many_rows = 512;
constexpr int grafts_per_generation = 12;

}  // namespace

Refiner::Tools::Tools(const Problem& problem, std::size_t rows, Random& random, Meter& meter)
    : fitter(*problem.objective.regression(), {.rows = rows}, meter),
      tidier(problem, meter, rows),
      grafter(*problem.objective.regression(), fitter, random, meter) {}

Refiner::Refiner(const Problem& problem, Random& random, Meter& meter)
    : language_(problem.language), random_(random), few_rows_(problem, few_rows, random, meter) {
  if (problem.objective.rows() > few_rows) many_rows_.emplace(problem, many_rows, random, meter);
}

void Refiner::persist(Archive& archive) {
  archive(parent_, noise_, on_many_rows_, parsimony_, parent_score_, best_, best_score_,
          grafts_left_);
  if (!archive.restoring()) return;
  require_sound(noise_ <= Noise::relative && (many_rows_ || !on_many_rows_) && grafts_left_ >= 0 &&
                (is_over() || is_well_formed(parent_, language_)) &&
                (best_.empty() || is_well_formed(best_, language_)));
}

double Refiner::score(const Fit& fit) const {
  return fit.data_length + parsimony_ * (fit.description - fit.data_length);
}

void Refiner::begin(const Expression& formula, Noise noise) {
  noise_ = noise;
  on_many_rows_ = many_rows_ && random_.chance(0.15);
  // Without noise any addition shortens the description, so most walks ask more of it.
  parsimony_ = std::exp2(random_.uniform(-0.5, 1.5));
  begin_generation(formula, invalid_loss);
}

void Refiner::begin_generation(const Expression& formula, double score_to_beat) {
  grafts_left_ = 0;
  auto fit = tools().fitter.fit(formula, noise_, {.steps = 5, .tolerance = 1e-3});
  if (!fit || !(score(*fit) < score_to_beat)) return;
  parent_score_ = score(*fit);
  parent_ = std::move(fit->formula);
  best_.clear();
  best_score_ = invalid_loss;
  grafts_left_ = grafts_per_generation;
}

std::optional<Tidied> Refiner::step() {
  if (auto child = tools().grafter.graft(parent_, noise_)) {
    // Most grafts lead nowhere, and a few steps show it.
    auto fit = tools().fitter.fit(std::move(*child), noise_, {.steps = 8, .tolerance = 1e-2});
    const double hopeful = 0.25 * static_cast<double>(tools().fitter.sample().rows);
    if (fit && score(*fit) < best_score_ + hopeful) {
      fit = tools().fitter.fit(std::move(fit->formula), noise_, {.steps = 40, .tolerance = 1e-3});
    }
    if (fit && score(*fit) < best_score_) {
      best_score_ = score(*fit);
      best_ = std::move(fit->formula);
    }
  }
  if (--grafts_left_ > 0 || best_.empty()) return std::nullopt;

  auto tidied = tools().tidier.tidy(best_, {.noise = noise_, .on_all_rows = false});
  if (!tidied) return std::nullopt;
  const double old_score = parent_score_;
  begin_generation(tidied->formula, old_score - 1);
  return parent_score_ < old_score ? tidied : std::nullopt;
}

}  // namespace lawsmith::projection
