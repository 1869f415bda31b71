#pragma once

#include <memory>

#include "lawsmith/fitter.hpp"
#include "lawsmith/tidier.hpp"

namespace lawsmith::lsrf5 {

struct Options {
  std::size_t max_terms = 0;
  std::size_t restarts = 0;
  std::size_t rows = 0;  ///< 0 lets the size of the network decide.
  TidyOptions rounding;
};

/// The problem must have passed the fitter's check.
std::unique_ptr<Task> make_task(const Options& options, TaskContext& context);

}  // namespace lawsmith::lsrf5
