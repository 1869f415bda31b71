#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "check/trial.hpp"

// Comparisons that several kinds of component need.
namespace lawsmith::check {

/// Whether they differ by at most `tolerance` times one plus their size. Two NaNs agree.
bool agree(double a, double b, double tolerance);

/// Throws Fault if `claimed` is not the slope of `function` at `x`. Returns false where finite
/// differences cannot tell, as beside a kink, a pole or the edge of the domain.
bool confirm_slope(const std::function<double(double)>& function, double x, double claimed,
                   const std::string& what);

/// Calls `job` with 0, 1, 2... on several threads at once. Rethrows the first one's exception.
void on_several_threads(const std::function<void(std::size_t)>& job);

/// Numbered batches of questions for a component, to which it must always give the same answers.
struct Questions {
  std::size_t batches = 0;
  std::function<std::vector<double>(std::size_t batch)> ask;
  std::function<std::string(std::size_t batch, std::size_t row)> describe;
};

/// Adds the trials "repeats" and "threads".
void add_repeats(Trials& trials, const Questions& questions);

}  // namespace lawsmith::check
