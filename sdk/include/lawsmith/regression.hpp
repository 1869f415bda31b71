#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "lawsmith/column.hpp"
#include "lawsmith/language.hpp"
#include "lawsmith/loss.hpp"
#include "lawsmith/objective.hpp"
#include "lawsmith/simplifier.hpp"

namespace lawsmith {

/// Finite real measurements. Each column is padded as `make_column` does it.
struct Measurements {
  std::size_t rows = 0;
  std::vector<SharedColumn> inputs;  ///< One for each variable of the Language.
  Column<double> target;
  Column<double> weights;                  ///< Positive, or empty. Leave out rows of weight 0.
  Column<double> sigma;                    ///< Positive, or empty.
  std::vector<SharedColumn> loss_columns;  ///< One for each of Loss::columns.
};

/// Some rows of a Regression, in padded columns of `T`. It may share the Regression's memory.
template <class T>
struct Sample {
  std::size_t rows = 0;
  std::vector<const void*> inputs;
  const T* target = nullptr;
  /// Times (prediction - target) gives the residual that least squares should use: it has the
  /// user's weights, and the residuals of a constant are of order 1. Zero in the padding.
  const T* residual_scale = nullptr;
  const T* weights = nullptr;  ///< For losses that are not quadratic; mean 1, zero in the padding.
  const double* sigma = nullptr;
  std::vector<const double*> loss_columns;
  std::vector<Column<T>> storage;
  std::vector<Column<double>> precise_storage;

  Sample() = default;
  Sample(Sample&&) noexcept = default;
  Sample& operator=(Sample&&) noexcept = default;
  [[nodiscard]] const T* input(std::size_t column) const {
    return static_cast<const T*>(inputs[column]);
  }
};

struct ColumnSummary {
  double lowest = 0;
  double highest = 0;
  double typical = 1;  ///< The median size of the values that are not zero.
  bool has_zero = false;

  [[nodiscard]] bool is_constant() const { return lowest == highest; }
};

class Judge;
class NoiseModel;

/// The usual objective: a loss for each row of real columns.
class Regression final : public Objective {
 public:
  /// The language must outlive it. There must be at least one row, and the loss must have no
  /// objection to any target.
  Regression(const Language& language, Measurements data, std::shared_ptr<const Loss> loss);
  ~Regression() override;

  [[nodiscard]] std::size_t rows() const override { return data_.rows; }
  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Sampling& sampling,
                                               Meter& meter) const override;
  std::optional<Assessment> assess(Expression& formula, const Bar& bar,
                                   Meter& meter) const override;
  [[nodiscard]] double stated_loss(double loss) const override;
  [[nodiscard]] bool has_likelihood() const override;
  [[nodiscard]] bool leaves_only_noise(ExpressionView formula, Noise noise) const override;
  [[nodiscard]] const Regression* regression() const override { return this; }

  /// At most `rows` rows, spread over the table; the same ones for the same seed.
  template <class T>
  [[nodiscard]] Sample<T> sample(std::size_t rows, std::uint64_t seed = 0) const;
  /// Whether `float` has the range and the resolution to screen candidates on these columns.
  [[nodiscard]] bool fits_single_precision() const { return fits_single_; }
  /// Whether relative noise is a real alternative: the loss is plain squared error, and the
  /// target's size varies enough to tell.
  [[nodiscard]] bool may_have_relative_noise() const;

  [[nodiscard]] const Language& language() const { return language_; }
  [[nodiscard]] const Loss& loss() const { return *loss_; }
  [[nodiscard]] const ColumnSummary& input_summary(std::size_t column) const {
    return input_summaries_[column];
  }
  [[nodiscard]] const ColumnSummary& target_summary() const { return target_summary_; }
  [[nodiscard]] std::vector<Sign> input_signs() const;
  /// The size of the target's variation, by which residuals are scaled.
  [[nodiscard]] double residual_unit() const { return unit_; }
  [[nodiscard]] const NoiseModel& noise_model() const { return *noise_model_; }

 private:
  void normalise_weights();
  void scale_residuals();

  const Language& language_;
  Measurements data_;
  std::shared_ptr<const Loss> loss_;
  std::vector<ColumnSummary> input_summaries_;
  ColumnSummary target_summary_;
  Column<double> residual_scale_;
  double unit_ = 1;
  double loss_offset_ = 0;
  bool quadratic_ = false;
  bool fits_single_ = false;
  std::unique_ptr<NoiseModel> noise_model_;
  std::unique_ptr<Judge> judge_;
};

}  // namespace lawsmith
