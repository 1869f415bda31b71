#pragma once

#include "report/formula_view.hpp"

namespace lawsmith::core {

/// The file name of the run's table, or other words for where its data came from.
std::string table_name(const Evidence& evidence);
/// What data and settings the run used, and what it left out.
Html provenance(const ReportSource& source);

}  // namespace lawsmith::core
