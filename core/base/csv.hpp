#pragma once

#include <string>

namespace lawsmith::core {

/// A cell of a CSV file, in quotes if it needs them.
std::string csv_cell(const std::string& cell);
/// The same for a user's text, which a spreadsheet must not take for a formula.
std::string csv_text(const std::string& text);

}  // namespace lawsmith::core
