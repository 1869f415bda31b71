#include "selection.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

#include "evidence.hpp"
#include "polynomial.hpp"

namespace lawsmith::preprocessing {
namespace {

constexpr std::size_t most_chosen = 64;
constexpr double exact_share = 1e-10;  // Of the target's variance, left unexplained.
constexpr double twin_likeness = 0.98;

/// Chance passes this once in some tens of tables, over all tests of so many candidates.
double significant(std::size_t candidates) {
  return 2 * std::log(300 * static_cast<double>(candidates));
}

Values as_given(Values values) { return values; }
Values ranked(Values values) { return ranks_of(values); }

/// Zeros count as the smallest other size.
Values log_sizes(Values values) {
  double least = std::numeric_limits<double>::max();
  for (const double value : values) least = value == 0 ? least : std::min(least, std::abs(value));
  for (double& value : values) value = std::log(std::max(std::abs(value), least));
  return values;
}

Values logs_if_of_one_sign(Values values) {
  const auto [lowest, highest] = std::ranges::minmax(values);
  return lowest > 0 || highest < 0 ? log_sizes(std::move(values)) : values;
}

/// Scales on which a law may be close to a polynomial.
struct View {
  Values (*of_input)(Values);
  Values (*of_target)(Values);
  bool loses_sign = false;
};

constexpr std::array views{View{as_given, as_given}, View{log_sizes, log_sizes, true},
                           View{logs_if_of_one_sign, as_given}, View{ranked, ranked}};

/// Forward selection: each round fits the chosen inputs, and adds those that explain what is left.
class Selection {
 public:
  explicit Selection(const TrainingData& data)
      : columns_(data.columns),
        rows_(judging_rows(data)),
        weights_(weights_of(columns_, rows_)),
        target_(gather(columns_.target, rows_)),
        examiner_(columns_, rows_) {}

  /// False if it takes too many inputs.
  bool grow() {
    const std::size_t most = std::min({most_chosen, width() / 2, rows_.size() / 4});
    for (std::size_t before = 0; before <= most; before = chosen().size()) {
      standing_.assign(width(), 0);
      is_diffuse_ = false;
      for (const View& view : views) {
        look(view);
        if (unexplained_ < exact_share) return true;
      }
      if (chosen().size() == before && !choose_a_pair()) return true;
    }
    return false;
  }

  /// Short of an exact fit, that takes enough rows for many small effects to have shown as diffuse.
  [[nodiscard]] bool is_conclusive() const {
    const bool has_enough_rows =
        rows_.size() >= 100 && rows_.size() * rows_.size() >= 100 * width();
    return unexplained_ < exact_share || (has_enough_rows && unexplained_ < 0.5 && !is_diffuse_);
  }

  [[nodiscard]] Indices kept(std::size_t spare) const {
    std::size_t places = std::max(spare, chosen().size());
    Indices inputs;
    for (const std::size_t input : descending(standing_)) {
      // The rows say nothing against a twin of a chosen input, nor against a physical constant.
      if (examiner_.likeness(input) > twin_likeness || examiner_.is_constant(input)) {
        inputs.push_back(input);
      } else if (places > 0) {
        inputs.push_back(input);
        --places;
      }
    }
    return inputs;
  }

 private:
  [[nodiscard]] std::size_t width() const { return columns_.inputs.size(); }
  [[nodiscard]] const Indices& chosen() const { return examiner_.chosen(); }

  void look(const View& view) {
    std::vector<Values> inputs;
    for (const std::size_t input : chosen())
      inputs.push_back(view.of_input(gather(*columns_.inputs[input], rows_)));
    const Polynomials fit(inputs, weights_);
    const Values target = Standardised(view.of_target(target_)).values;
    const Values residuals = fit.residuals(target);
    const Values scores = fit.residuals(rank_scores(residuals));
    const auto [lowest, highest] = std::ranges::minmax(target_);
    const bool is_whole = !view.loses_sign || lowest > 0 || highest < 0;
    double share = fit.unexplained(target, residuals);
    // Other inputs may set the signs, so a fit of sizes alone must be close, and is never exact.
    if (!is_whole) share = share < 0.1 ? std::max(share, 2 * exact_share) : 1;
    if (share <= unexplained_) {
      unexplained_ = share;
      leftover_ = scores;
    }

    const Evidence evidence = examiner_.examine(scores, fit.residuals(size_scores(residuals)));
    std::ranges::transform(standing_, evidence.strongest, standing_.begin(), std::ranges::max);
    const auto others = static_cast<double>(width() - chosen().size());
    const double trends = std::accumulate(evidence.of_trend.begin(), evidence.of_trend.end(), 0.0);
    is_diffuse_ = is_diffuse_ || trends > others + 4 * std::sqrt(2 * others * redundancy_);
    if (unexplained_ >= exact_share) choose_from(evidence.strongest);
  }

  /// A few at a time, since the next may only echo these.
  void choose_from(const Values& evidence) {
    const Indices order = descending(evidence);
    for (const std::size_t input : std::span(order).first(1 + chosen().size() / 4)) {
      if (evidence[input] > significant(width())) examiner_.choose(input);
    }
  }

  bool choose_a_pair() {
    constexpr std::size_t widest = 1000;
    if (width() > widest) return false;
    const Examiner::Pair pair = examiner_.best_pair(leftover_);
    if (pair.evidence <= significant(width() * width() / 2)) return false;
    examiner_.choose(pair.first);
    examiner_.choose(pair.second);
    return true;
  }

  const Measurements& columns_;
  Indices rows_;
  Values weights_;
  Values target_;
  Examiner examiner_;
  double redundancy_ = examiner_.redundancy();
  Values standing_;  // Each input's strongest evidence in the last round.
  double unexplained_ = std::numeric_limits<double>::infinity();  // By the best fit so far.
  Values leftover_ = Values(rows_.size());                        // The scores of its residuals.
  bool is_diffuse_ = false;  // The other inputs explain something together, though none does alone.
};

}  // namespace

std::optional<Indices> inputs_that_matter(const TrainingData& data, std::size_t spare) {
  constexpr std::size_t fewest_rows = 20;
  if (data.columns.rows < fewest_rows) return std::nullopt;
  Selection selection(data);
  if (!selection.grow() || !selection.is_conclusive()) return std::nullopt;
  return selection.kept(spare);
}

}  // namespace lawsmith::preprocessing
