#pragma once

#include <limits>
#include <span>
#include <string>
#include <vector>

#include "lawsmith/archive.hpp"
#include "lawsmith/objective.hpp"

namespace lawsmith {

/// A formula that the host has judged.
struct Finding {
  Expression formula;
  int complexity = 0;
  Assessment quality;
  std::string fitter;
  /// On the validation rows, in the user's terms. It is known only when a selector chooses.
  double test_loss = std::numeric_limits<double>::quiet_NaN();

  void persist(Archive& archive) { archive(formula, complexity, quality, fitter); }
};

/// The Pareto front: each formula has a lower loss, or a shorter description, than every other one
/// that is as simple. So a complexity has at most two entries.
class Front {
 public:
  /// Returns whether it was kept. Of two equal findings the earlier stays.
  bool offer(Finding finding);
  /// What a formula of this complexity has to beat.
  [[nodiscard]] Bar bar(int complexity) const;

  /// By rising complexity, then by falling loss.
  [[nodiscard]] std::span<const Finding> entries() const { return entries_; }
  /// How fast the loss falls at an entry: -ln(loss / best simpler loss) per unit of complexity.
  /// It is 0 for the simplest formulas and for one that gains nothing.
  [[nodiscard]] double score(std::size_t index) const;
  /// The entry with the shortest description, or with the lowest loss if none has one.
  /// Exact entries come before all others. Null if the front is empty.
  [[nodiscard]] const Finding* leader() const;

  void set_test_loss(std::size_t index, double loss) { entries_.at(index).test_loss = loss; }
  void persist(Archive& archive) { archive(entries_); }

 private:
  std::vector<Finding> entries_;
};

}  // namespace lawsmith
