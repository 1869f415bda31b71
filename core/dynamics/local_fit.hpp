#pragma once

#include <span>

namespace lawsmith::core {

/// One column along a stretch of rising times, of at least three rows.
struct Signal {
  std::span<const double> times;
  std::span<const double> values;
  std::span<const double> weights;
};

/// The rows around a time to which a polynomial is fitted. At an end it slides inwards.
struct Window {
  int degree = 0;    ///< It has at least three rows more than this, if the signal has.
  double reach = 0;  ///< In time, to each side.
};

inline constexpr std::size_t most_window_rows = 400;

struct LocalFit {
  double value = 0;
  double rate = 0;
  /// How much the two highest degrees add, and so what higher ones might.
  double value_truncation = 0;
  double rate_truncation = 0;
  /// The standard errors under noise of size 1 in a row of weight 1.
  double value_gain = 0;
  double rate_gain = 0;
  double leverage = 0;  ///< Of a row of weight 1 at that very time.
};

/// Weighted least squares, in which rows count for less as they lie further from `time`.
LocalFit fit_around(double time, const Signal& signal, Window window);

}  // namespace lawsmith::core
