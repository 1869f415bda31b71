#pragma once

#include "report/evidence.hpp"
#include "report/html.hpp"

namespace lawsmith::core {

/// What the parts of a run's report are made from.
struct ReportSource {
  const Result& result;
  const Evidence& evidence;
  const Registry& registry;
};

/// All about one formula of a front, in about `bytes`. What cannot be made, as for want of a
/// plugin, gives way to the reason. The ids within it start with `id`.
Html formula_view(const ReportSource& source, const TargetResult& target, std::size_t row,
                  const std::string& id, std::size_t bytes);

}  // namespace lawsmith::core
