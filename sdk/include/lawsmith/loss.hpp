#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lawsmith/dual.hpp"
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
  std::span<const double> sigma;           ///< Empty unless the experiment has `data.sigma`.
  std::span<const double* const> columns;  ///< Read them through `column`.
  std::size_t first = 0;                   ///< Where these rows start in each of `columns`.

  /// The values of the column that Loss::columns names at this position.
  [[nodiscard]] std::span<const double> column(std::size_t which) const {
    return {columns[which] + first, prediction.size()};
  }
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
  /// Further columns of the table that it reads. They are not inputs unless the user lists them.
  [[nodiscard]] virtual std::vector<std::string> columns() const { return {}; }
  /// Called first, with the run's operators and with every column of the table as a variable. A
  /// loss that needs those returns the loss to use in its place. It may throw InputError.
  [[nodiscard]] virtual std::shared_ptr<const Loss> prepared(const Language& /*table*/) const {
    return nullptr;
  }
};

template <class Function>
void Plugin::add_loss(std::string name, Function function, std::string help, LossTraits traits) {
  struct Differentiated final : Loss {
    Differentiated(Function given, LossTraits stated) : cost(std::move(given)), declared(stated) {}
    void values(const LossRows& rows, std::span<double> result) const override {
      for (std::size_t i = 0; i < rows.prediction.size(); ++i) result[i] = at(rows, i).value;
    }
    void slopes(const LossRows& rows, std::span<double> result) const override {
      for (std::size_t i = 0; i < rows.prediction.size(); ++i) result[i] = at(rows, i).slope;
    }
    [[nodiscard]] LossTraits traits() const override { return declared; }

    /// A comparison in the function must not hide an undefined formula.
    [[nodiscard]] Dual at(const LossRows& rows, std::size_t row) const {
      constexpr double undefined = std::numeric_limits<double>::quiet_NaN();
      if (!std::isfinite(rows.prediction[row])) return {undefined, undefined};
      return cost(Dual(rows.prediction[row], 1), Dual(rows.target[row]));
    }
    Function cost;
    LossTraits declared;
  };
  add_instance<Loss>(std::move(name), std::move(help),
                     std::make_shared<Differentiated>(std::move(function), traits));
}

template <class Function>
void Plugin::add_loss(std::string name, Function function, std::string help) {
  add_loss(std::move(name), std::move(function), std::move(help), LossTraits{});
}

}  // namespace lawsmith
