#pragma once

#include <cstddef>

/// Estimates for Meter::work of what an island does beside scoring, in nanoseconds.
namespace lawsmith::evolutionary::overhead {

constexpr double breeding = 120;
constexpr double fitting = 300;
constexpr double cycle = 1000;

constexpr double grading(std::size_t nodes) { return 60 + 4 * static_cast<double>(nodes); }

constexpr double sampling(std::size_t rows, std::size_t inputs) {
  return 10'000 + 3 * static_cast<double>(rows * (inputs + 10));
}

}  // namespace lawsmith::evolutionary::overhead
