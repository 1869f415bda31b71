#pragma once

#include "report/formula_view.hpp"

namespace lawsmith::core {

/// Writes the page of one run, for these of its targets. Returns how many formulas it only lists,
/// to stay small. Throws InputError if the file cannot be written.
std::size_t write_run_report(const fs::path& file, const ReportSource& source,
                             const std::vector<const TargetResult*>& targets);

}  // namespace lawsmith::core
