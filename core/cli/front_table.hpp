#pragma once

#include "run/result.hpp"

namespace lawsmith::cli {

/// Prints each target's front, and then its chosen formula with what is known of it.
void print_result(const core::Result& result);
void print_confounded(const std::vector<NameList>& sets);

}  // namespace lawsmith::cli
