#pragma once

#include <string>
#include <vector>

#include "experiment/experiment.hpp"
#include "lawsmith/regression.hpp"
#include "table/table.hpp"

namespace lawsmith::core {

/// The columns and rows of a table that a search uses.
struct Dataset {
  std::string target;
  std::vector<std::string> inputs;
  Measurements measurements;
  std::vector<std::size_t> lines_left_out;  ///< Rows with a missing value or a weight of 0.
};

/// Throws InputError for a value that cannot be used, and notes what it leaves out.
Dataset make_dataset(Table table, const DataSpec& spec, const Loss& loss,
                     std::vector<std::string>& notes);

}  // namespace lawsmith::core
