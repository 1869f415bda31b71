#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace lawsmith {

/// The middle value, or the higher of two. There must be one, and no NaN. It reorders them.
inline double median_in_place(std::span<double> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

inline double median(std::vector<double> values) { return median_in_place(values); }

}  // namespace lawsmith
