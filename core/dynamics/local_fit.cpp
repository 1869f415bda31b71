#include "dynamics/local_fit.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace lawsmith::core {
namespace {

struct RowRange {
  std::size_t first;
  std::size_t count;
};

RowRange rows_around(double time, std::span<const double> times, Window window) {
  const auto row_at = [&](double when) {
    return static_cast<std::size_t>(std::ranges::lower_bound(times, when) - times.begin());
  };
  const auto centred = [&, row = row_at(time)](std::size_t count) {
    count = std::min(count, times.size());
    return RowRange{std::min(row - std::min(row, count / 2), times.size() - count), count};
  };
  const RowRange least = centred(static_cast<std::size_t>(window.degree) + 3);
  const RowRange most = centred(most_window_rows);
  const double start =
      std::max(times.front(), std::min(time - window.reach, times.back() - 2 * window.reach));
  const std::size_t first = std::clamp(row_at(start), most.first, least.first);
  const std::size_t end = std::clamp(row_at(start + 2 * window.reach), least.first + least.count,
                                     most.first + most.count);
  return {first, end - first};
}

using WindowValues = std::array<double, most_window_rows>;

/// One of the polynomials that are orthonormal on a window's rows.
struct Orthonormal {
  WindowValues at_rows;  // Times the root of each row's weight.
  double value = 0;      // These two are at the window's own time.
  double slope = 0;
};

}  // namespace

// A three-term recurrence makes the polynomials (Forsythe's method), so no system is solved.
LocalFit fit_around(double time, const Signal& signal, Window window) {
  const RowRange rows = rows_around(time, signal.times, window);
  const std::size_t n = rows.count;
  const auto times = signal.times.subspan(rows.first, n);
  const double radius = 1.1 * std::max(time - times.front(), times.back() - time);
  const double level = signal.values[rows.first + n / 2];  // A constant then has no rate at all.
  const auto sum = [n](auto term) {
    double total = 0;
    for (std::size_t i = 0; i < n; ++i) total += term(i);
    return total;
  };

  WindowValues places;
  WindowValues unexplained;
  WindowValues value_filter;
  WindowValues rate_filter;
  std::array<Orthonormal, 2> pair;
  Orthonormal* now = pair.data();
  Orthonormal* before = now + 1;
  now->value = 1;
  for (std::size_t i = 0; i < n; ++i) {
    places[i] = (times[i] - time) / radius;
    now->at_rows[i] = std::sqrt((1 - places[i] * places[i]) * signal.weights[rows.first + i]);
    unexplained[i] = now->at_rows[i] * (signal.values[rows.first + i] - level);
    before->at_rows[i] = value_filter[i] = rate_filter[i] = 0;
  }

  LocalFit fit{.value = level};
  const int degree = std::min(window.degree, static_cast<int>(n) - 2);
  for (int k = 0; k <= degree; ++k) {
    WindowValues& q = now->at_rows;
    const double norm = std::sqrt(sum([&](std::size_t i) { return q[i] * q[i]; }));
    if (k > 0 && norm < 1e-10) break;  // The rows huddle at too few times for this degree.
    now->value /= norm;
    now->slope /= norm;
    double share = 0;
    double centre = 0;
    for (std::size_t i = 0; i < n; ++i) {
      q[i] *= 1 / norm;
      share += q[i] * unexplained[i];
      centre += q[i] * q[i] * places[i];
    }
    fit.value += share * now->value;
    fit.rate += share * now->slope / radius;
    fit.leverage += now->value * now->value;
    if (k + 2 > degree) {
      fit.value_truncation += std::abs(share * now->value);
      fit.rate_truncation += std::abs(share * now->slope / radius);
    }
    for (std::size_t i = 0; i < n; ++i) {
      unexplained[i] -= share * q[i];
      value_filter[i] += now->value * q[i];
      rate_filter[i] += now->slope * q[i];
      before->at_rows[i] = (places[i] - centre) * q[i] - norm * before->at_rows[i];
    }
    before->slope = now->value - centre * now->slope - norm * before->slope;
    before->value = -centre * now->value - norm * before->value;
    std::swap(now, before);
  }

  const auto gain = [&](const WindowValues& filter) {
    return std::sqrt(
        sum([&](std::size_t i) { return (1 - places[i] * places[i]) * filter[i] * filter[i]; }));
  };
  fit.value_gain = gain(value_filter);
  fit.rate_gain = gain(rate_filter) / radius;
  return fit;
}

}  // namespace lawsmith::core
