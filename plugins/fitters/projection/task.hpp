#pragma once

#include "lawsmith/fitter.hpp"

namespace lawsmith::projection {

struct Options {
  std::size_t rows;
  std::size_t patience;
  double refinement;
  double guidance;
};

std::unique_ptr<Task> make_task(const Options& options, TaskContext& context);

}  // namespace lawsmith::projection
