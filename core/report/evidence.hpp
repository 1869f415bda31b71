#pragma once

#include <optional>
#include <string>

#include "base/installation.hpp"
#include "registry/registry.hpp"
#include "run/run_folder.hpp"

namespace lawsmith::core {

/// What a run folder gives a report besides its result. Any of it may be missing.
struct Evidence {
  std::optional<Document> experiment;
  std::string experiment_text;
  std::optional<RowSample> sample;
  std::string why_no_sample;
};

/// Takes the folder's sample, or else one from the run's table if that is unchanged. It loads no
/// plugin. Throws InputError only if a `table` is given that does not hold the run's data.
Evidence gather_evidence(const RunFolder& folder, const Result& result,
                         const std::optional<fs::path>& table, const Installation& installation,
                         const Registry& registry);

}  // namespace lawsmith::core
