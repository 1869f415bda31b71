#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "experiment/document.hpp"
#include "python/binding/watch.hpp"
#include "table/table.hpp"

namespace lawsmith::python {

/// What a run folder holds, in memory.
struct RunFiles {
  std::string experiment;
  std::string result;
  std::string checkpoint;
  std::string sample;  ///< Empty if there is none.
};

/// Without a table, it reads the experiment's file. It goes on from `earlier`, if that is given,
/// and the budget is then in addition to what that run has spent on the same data.
RunFiles search(const core::Installation& installation, const core::Document& document,
                std::optional<core::Table> table, const std::optional<RunFiles>& earlier,
                Watch& watch);

/// It loads no plugin.
RunFiles load_run(const core::Installation& installation, const std::filesystem::path& folder);
/// `table` is the text of a table to keep in the folder as the run's data.
void save_run(const core::Installation& installation, const RunFiles& files,
              const std::filesystem::path& folder, const std::optional<std::string>& table);

}  // namespace lawsmith::python
