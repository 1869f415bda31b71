#pragma once

#include <optional>
#include <vector>

#include "lawsmith/dimensionless_groups.hpp"
#include "network.hpp"

namespace lawsmith::lsrf5 {

/// An input as the network sees it. Its flags hold for the whole table, not just the sample.
struct Input {
  std::size_t column = 0;
  bool has_negative = false;
  bool has_zero = false;
  double centre = 0;       ///< The mean of ln|x|.
  Column<double> log;      ///< ln|x| - centre, and 0 where x is 0.
  Column<double> sign;     ///< -1, 0 or 1.
  Column<double> nonzero;  ///< 0 or 1.
};

/// The rows that networks learn from. With groups, a network stands for the f of
/// `carrier * f(groups) - offset`, so that its exponents suit the units whatever they are.
struct Lesson {
  const Regression& regression;
  std::size_t rows = 0;
  std::optional<DimensionlessGroups> groups;
  double offset = 0;
};

/// A sample of the table, weighted for one kind of noise and scaled so that nothing overflows.
/// It leaves out constant and repeated inputs.
class TrainingSet {
 public:
  TrainingSet(const Lesson& lesson, Noise noise, Meter& meter);

  /// Writes the term's weighted values, without its coefficient.
  void evaluate(const Term& term, double* result) const;
  /// Removes from a weighted column what an intercept explains, and returns that intercept.
  double centre(double* column) const;
  /// The nats that the residuals take, but for a constant, if this share of the variance is left.
  [[nodiscard]] double misfit(double error) const;
  /// The nats that a parameter has to save.
  [[nodiscard]] double parameter_price() const;
  /// Counts work: so many passes of vector arithmetic over the rows.
  void count(std::uint64_t evaluations, std::size_t passes) const;

  [[nodiscard]] const Lesson& lesson() const { return lesson_; }
  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t padded_rows() const { return weight_.size(); }
  [[nodiscard]] const std::vector<Input>& inputs() const { return inputs_; }
  /// Of length 1, and zero in the padding.
  [[nodiscard]] const Column<double>& weight() const { return weight_; }
  /// weight * y / unit, which has length 1 once it is centred.
  [[nodiscard]] const Column<double>& target() const { return target_; }
  [[nodiscard]] double unit() const { return unit_; }
  /// An error this small is rounding.
  [[nodiscard]] double error_floor() const { return error_floor_; }
  [[nodiscard]] Meter& meter() const { return meter_; }

 private:
  void read_inputs(const Sample<double>& sample);
  void read_target(const Sample<double>& sample, Noise noise);
  void divide_target(const Column<double>& carrier);
  void scale_target();

  Lesson lesson_;
  Meter& meter_;
  const Operator& exponential_;
  std::size_t rows_ = 0;
  std::vector<Input> inputs_;
  Column<double> weight_;
  Column<double> target_;
  double unit_ = 1;
  double error_floor_ = 0;
};

}  // namespace lawsmith::lsrf5
