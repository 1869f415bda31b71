#include "refit/best_fit.hpp"

#include <algorithm>
#include <cmath>

namespace lawsmith::core {
namespace {

constexpr DescentOptions only_project{.steps = 0};
constexpr DescentOptions rough_descent{.steps = 30, .tolerance = 1e-2};

/// Plain steps stay true to what the user meant by each constant. Projection is the rescue.
TiedFit fit_from(TiedFitter& fitter, const std::vector<double>& start) {
  TiedFit plain = fitter.descend(start, {.steps = 100, .projects = false});
  if (!plain.converged) plain = fitter.descend(plain.values);
  TiedFit projected = fitter.descend(start, {.steps = 300});
  return fitter.is_better(projected, plain) ? fitter.descend(projected.values) : plain;
}

/// Descends from the best of a few draws, again and again, until that stops paying.
class Multistart {
 public:
  Multistart(const TiedFormula& formula, const Regression& regression, TiedFitter& fitter,
             const PartialValues& starts, std::uint64_t seed)
      : fitter_(fitter),
        drawer_(formula, regression, fitter.sample()),
        starts_(starts),
        random_{seed},
        projects_first_(regression.loss().traits().quadratic) {
    for (std::size_t j = 0; j < starts.size(); ++j) {
      if (!starts[j] && std::ranges::count(fitter.linear(), j) == 0) sought_.push_back(j);
    }
  }

  /// Each fit that was the best for a time; the last is the best of all.
  std::vector<TiedFit> run(const Meter& meter) {
    const std::size_t patience = 1 + 25 * std::min<std::size_t>(sought_.size(), 10);
    const int draws = drawer_.has_waves() ? 60 : 6;
    for (std::size_t idle = 0; idle < (found_.empty() ? 200 : patience); ++idle) {
      TiedFit start = next_start(draws, meter);
      if (start.loss < invalid_loss) {
        TiedFit fit = fitter_.descend(std::move(start.values), rough_descent);
        if (found_.empty() || fitter_.is_better(fit, found_.back())) {
          // One that creeps towards infinity gains a little each time, and must not go on for ever.
          if (found_.empty() || fit.loss < found_.back().loss - 1e-4 * std::abs(fit.loss)) idle = 0;
          found_.push_back(fitter_.descend(std::move(fit.values), {.steps = 200}));
        }
      }
      if (meter.must_stop()) break;
    }
    if (!found_.empty()) prefer_positive(found_.back());
    return std::move(found_);
  }

 private:
  TiedFit next_start(int draws, const Meter& meter) {
    // Where one of several peaks or waves is misplaced, the rest of the best fit is worth keeping.
    PartialValues kept = starts_;
    if (!found_.empty() && sought_.size() > 1 && random_.chance(0.5)) {
      const std::size_t first = random_.below(sought_.size());
      const std::size_t count = 1 + random_.below(std::min<std::size_t>(sought_.size() - 1, 3));
      for (std::size_t i = count; i < sought_.size(); ++i) {
        const std::size_t j = sought_[(first + i) % sought_.size()];
        kept[j] = found_.back().values[j];
      }
    }
    // The best of many draws finds narrow minima, and a single draw escapes a broad false one.
    if (random_.chance(0.3)) draws = 1;
    TiedFit best;
    for (int i = 0; i < draws && (i == 0 || !meter.must_stop()); ++i) {
      TiedFit drawn = projected(drawer_.complete(kept, random_));
      if (drawn.loss < best.loss) best = std::move(drawn);
    }
    return best;
  }

  TiedFit projected(std::vector<double> values) {
    // From 0, one projection is exact.
    for (const std::size_t j : fitter_.linear()) values[j] = projects_first_ ? 0 : values[j];
    return fitter_.descend(std::move(values), only_project);
  }

  /// Where a sign makes no difference, as with a peak's width, the positive one is meant.
  void prefer_positive(TiedFit& fit) {
    for (const std::size_t j : sought_) {
      if (fit.values[j] >= 0) continue;
      std::vector<double> values = fit.values;
      values[j] = -values[j];
      TiedFit flipped = projected(std::move(values));
      if (!fitter_.is_better(fit, flipped)) fit = fitter_.descend(std::move(flipped.values));
    }
  }

  TiedFitter& fitter_;
  StartDrawer drawer_;
  const PartialValues& starts_;
  Random random_;
  bool projects_first_;
  std::vector<std::size_t> sought_;  // The constants without a start that are not linear.
  std::vector<TiedFit> found_;
};

}  // namespace

TiedFit best_fit(const TiedFormula& formula, const Regression& regression,
                 const PartialValues& starts, std::uint64_t seed, Meter& meter,
                 std::vector<std::string>& notes) {
  std::vector<double> given;
  for (const auto& start : starts) {
    if (start) given.push_back(*start);
  }
  const bool has_every_start = given.size() == starts.size();
  const auto candidates_from = [&](TiedFitter& fitter) {
    if (!has_every_start) return Multistart(formula, regression, fitter, starts, seed).run(meter);
    std::vector found{fit_from(fitter, given)};
    if (found[0].is_unique || found[0].loss == invalid_loss) return found;
    // The start has led onto a plateau or off to infinity, and not to a minimum.
    const PartialValues none(starts.size());
    const auto others = Multistart(formula, regression, fitter, none, seed).run(meter);
    if (!others.empty() && others.back().is_unique && fitter.is_better(others.back(), found[0])) {
      found.push_back(fitter.descend(others.back().values));
      notes.emplace_back("the start led to no minimum, so the fit comes from another");
    }
    return found;
  };

  TiedFitter on_all(formula, regression, {}, meter);
  const std::size_t sampled =
      std::max<std::size_t>(has_every_start ? 2048 : 512, 32 * starts.size());
  if (regression.rows() > 2 * sampled) {
    // A sample does the travelling, which leaves a few steps on all rows.
    TiedFitter on_sample(formula, regression, {.rows = sampled, .seed = seed}, meter);
    // At a kink the slope jumps from row to row, and it would take many passes to get any nearer.
    const bool is_quadratic = regression.loss().traits().quadratic;
    const DescentOptions last{.tolerance = is_quadratic ? 1e-5 : 3e-3, .projects = is_quadratic};
    for (auto found = candidates_from(on_sample); !found.empty(); found.pop_back()) {
      TiedFit fit = on_all.descend(found.back().values, last);
      if (fit.loss < invalid_loss) return fit;
    }
    // The sample has missed the rows that bound the formula's domain.
  }
  const std::vector<TiedFit> found = candidates_from(on_all);
  if (found.empty()) return {};
  return has_every_start ? found.back() : on_all.descend(found.back().values);
}

}  // namespace lawsmith::core
