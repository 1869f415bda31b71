#pragma once

#include <vector>

#include "dynamics/local_fit.hpp"
#include "run/dataset.hpp"

namespace lawsmith::core {

/// A table of states over time, with as much smoothing for each state as its noise calls for.
class Motion {
 public:
  /// Neighbouring rows of `rows()`, in one trajectory and with no long gap.
  struct Span {
    std::size_t first;
    std::size_t end;
  };
  struct Smoothing {
    Window window;
    double noise = 0;  ///< Its standard deviation, in a row of average weight.
  };

  /// Throws InputError, naming the line, if the times give no rates.
  explicit Motion(const Dataset& states);

  /// By trajectory, and then by time. The targets are the states.
  [[nodiscard]] const Dataset& rows() const { return rows_; }
  [[nodiscard]] const std::vector<Span>& spans() const { return spans_; }
  [[nodiscard]] double time(std::size_t row) const { return rows_.time->numbers[row]; }
  [[nodiscard]] const Smoothing& smoothing(std::size_t state) const { return smoothings_[state]; }
  /// The state that an input is, if any.
  [[nodiscard]] std::optional<std::size_t> state_of(const DataColumn& input) const;

  /// At a time within the span of that row.
  [[nodiscard]] LocalFit state_at(std::size_t state, std::size_t row, double time) const;
  [[nodiscard]] double input_at(std::size_t input, std::size_t row, double time) const;

 private:
  struct Trial;

  [[nodiscard]] Signal signal(const DataColumn& column, std::size_t row) const;
  [[nodiscard]] Trial try_window(const DataColumn& state, Window window) const;
  [[nodiscard]] Smoothing smoothing_for(const DataColumn& state) const;

  Dataset rows_;
  std::vector<Span> spans_;
  std::vector<double> weights_;  // Their mean is 1.
  std::vector<Smoothing> smoothings_;
};

/// At most `most` of the numbers below `count`, evenly spread.
std::vector<std::size_t> spread_over(std::size_t count, std::size_t most);
/// It does not overflow.
double root_mean_square(std::span<const double> values);

}  // namespace lawsmith::core
