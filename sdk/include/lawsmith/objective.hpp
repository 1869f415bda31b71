#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>

#include "lawsmith/archive.hpp"
#include "lawsmith/expression.hpp"
#include "lawsmith/meter.hpp"

namespace lawsmith {

class Regression;

/// The loss of a formula that is undefined on some row. Losses are never NaN, so it ranks last.
inline constexpr double invalid_loss = std::numeric_limits<double>::infinity();

/// The logarithm of a loss, but for a constant, and still rising for zero and negative losses.
/// Compare these where a ratio of losses is meant.
inline double loss_level(double loss) {
  constexpr double log_of_smallest = -200;
  const double level = std::log(std::abs(loss)) - log_of_smallest;
  return level > 0 ? std::copysign(level, loss) : 0;
}

/// Which rows a Scorer uses, and how carefully.
struct Sampling {
  std::size_t rows = std::numeric_limits<std::size_t>::max();  ///< At most this many.
  std::uint64_t seed = 0;                                      ///< Picks them.
  bool screening = false;  ///< Single precision will do, where the data's range allows it.

  void persist(Archive& archive) { archive(rows, seed, screening); }
};

/// The loss of `scale*formula + offset`.
struct ScaledLoss {
  double loss = invalid_loss;
  double scale = 1;
  double offset = 0;

  void persist(Archive& archive) { archive(loss, scale, offset); }
};

struct FitOptions {
  int steps = 50;
  double tolerance = 1e-9;  ///< Stop when a step gains less than this share of the loss.
  bool scaled = false;      ///< Fit an outer scale and offset too, if the Scorer can scale.
};

/// One task's workspace for scoring formulas on one sample of rows. It counts on the task's Meter.
class Scorer {
 public:
  virtual ~Scorer() = default;
  virtual double loss(ExpressionView formula) = 0;
  /// Whether the best scale and offset have a closed form.
  [[nodiscard]] virtual bool can_scale() const { return false; }
  virtual ScaledLoss scaled_loss(ExpressionView formula) { return {loss(formula)}; }
  /// Improves the free constants in place. The loss never rises.
  virtual ScaledLoss fit(Expression& formula, const FitOptions& /*options*/) {
    return {loss(formula)};
  }
};

/// The two kinds of noise that description length weighs against each other.
enum class Noise : std::uint8_t { additive, relative };

/// What the objective finds for a formula, in full precision on all rows.
struct Assessment {
  /// For ranking, on the Scorer's scale, which cannot overflow; see Objective::stated_loss.
  double loss = invalid_loss;
  /// In nats: the data given the formula, plus the formula. Infinite without a likelihood.
  double description = std::numeric_limits<double>::infinity();
  double r2 = std::numeric_limits<double>::quiet_NaN();
  double rmse = std::numeric_limits<double>::quiet_NaN();
  Noise noise = Noise::additive;  ///< The kind that gives the shorter description.
  bool exact = false;             ///< The residuals are within the rounding of the data.

  void persist(Archive& archive) { archive(loss, description, r2, rmse, noise, exact); }
};

/// A formula is of interest if it beats either of these.
struct Bar {
  double loss = invalid_loss;
  double description = std::numeric_limits<double>::infinity();

  void persist(Archive& archive) { archive(loss, description); }
};

/// What a search minimises. Any thread may call it at any time.
class Objective {
 public:
  virtual ~Objective() = default;
  [[nodiscard]] virtual std::size_t rows() const = 0;
  /// The objective and the meter must outlive the Scorer.
  [[nodiscard]] virtual std::unique_ptr<Scorer> scorer(const Sampling& sampling,
                                                       Meter& meter) const = 0;
  /// Rounds the free constants to the digits that the fit needs, and judges the result.
  /// Returns nothing if the formula is invalid or does not beat the bar.
  virtual std::optional<Assessment> assess(Expression& formula, const Bar& bar,
                                           Meter& meter) const = 0;
  /// A ranking loss in the user's own terms; infinite if that overflows.
  [[nodiscard]] virtual double stated_loss(double loss) const { return loss; }
  [[nodiscard]] virtual bool has_likelihood() const { return false; }
  /// Whether no pattern shows in what the formula leaves unexplained; false if it cannot tell.
  [[nodiscard]] virtual bool leaves_only_noise(ExpressionView /*formula*/, Noise /*noise*/) const {
    return false;
  }
  /// The real columns behind the objective, for fitters that need them; null if there are none.
  [[nodiscard]] virtual const Regression* regression() const { return nullptr; }
};

}  // namespace lawsmith
