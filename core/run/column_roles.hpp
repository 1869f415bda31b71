#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "experiment/experiment.hpp"
#include "table/table.hpp"

namespace lawsmith::core {

/// The part that each column of a table plays.
struct Roles {
  std::vector<TableColumn*> targets;
  std::vector<TableColumn*> inputs;
  std::vector<TableColumn*> loss_columns;
  TableColumn* weights = nullptr;
  TableColumn* sigma = nullptr;
  TableColumn* time = nullptr;
  TableColumn* category = nullptr;
  TableColumn* trajectory = nullptr;
  std::set<TableColumn*> used;
};

/// Whether a column holds the run's values.
using Usable = std::function<bool(const TableColumn&)>;

/// `depth` finds `depth (mm)`. Throws InputError unless just one column matches.
TableColumn& find_column(Table& table, const Mention& name);

/// Throws InputError for a role that no column can take, and notes the columns that none can use.
Roles assign_roles(Table& table, const DataSpec& spec, const Usable& usable,
                   std::vector<std::string>& notes);

/// Throws InputError if a column that a search of real numbers would use, or silently leave out,
/// holds the numbers of another installed value type.
void refuse_other_numbers(const Table& table, const DataSpec& spec, const Registry& registry);

}  // namespace lawsmith::core
