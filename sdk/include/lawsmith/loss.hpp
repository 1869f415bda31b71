#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "lawsmith/plugin.hpp"

namespace lawsmith {

/// How a loss says how probable the data are, which description length needs.
enum class Likelihood : std::uint8_t {
  none,
  normal,         ///< It is squared error. The noise may be additive or relative, of unknown size.
  unknown_scale,  ///< The density is exp(-loss/s) for an unknown s; see LossTraits::power.
  direct,         ///< It is a row's negative log-likelihood, in nats.
};

struct LossTraits {
  Likelihood likelihood = Likelihood::none;
  /// For Likelihood::unknown_scale: the loss grows as the error to this power.
  double power = 2;
  /// The loss is `a*(prediction - target)^2 + b`, where a > 0 and b may differ from row to row.
  /// The search then uses least squares.
  bool quadratic = false;
  /// The loss reads LossRows::sigma itself. Otherwise `data.sigma` becomes weights of 1/sigma^2.
  bool uses_sigma = false;
  /// False if a prediction is a score, such as log-odds, for which R2 and RMSE mean nothing.
  bool estimates_target = true;
};

/// Some rows, as arrays of one length.
struct LossRows {
  std::span<const double> prediction;
  std::span<const double> target;
  std::span<const double> sigma;  ///< Empty unless the experiment has `data.sigma`.
};

/// The cost of an error in one row; a run minimises its weighted mean. It may be negative, and is
/// NaN or infinite for a prediction that it cannot accept. Any thread may call it at any time.
class Loss {
 public:
  using Interface = Loss;
  static constexpr std::string_view kind = "loss";

  virtual ~Loss() = default;
  /// Writes each row's loss.
  virtual void values(const LossRows& rows, std::span<double> result) const = 0;
  /// Writes each row's derivative with respect to the prediction; 0 at a kink.
  virtual void slopes(const LossRows& rows, std::span<double> result) const = 0;
  [[nodiscard]] virtual LossTraits traits() const { return {}; }
  /// Why this target cannot be used ("must not be negative"), or nothing if it can.
  [[nodiscard]] virtual std::string objection(double /*target*/) const { return {}; }
};

}  // namespace lawsmith
