#pragma once

#include "sweep/summary.hpp"

namespace lawsmith::core::sweep {

/// Writes the comparison as a self-contained page. Throws InputError if it cannot.
void write_sweep_report(const fs::path& file, const Grid& grid, const std::vector<Record>& records);

}  // namespace lawsmith::core::sweep
