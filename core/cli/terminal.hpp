#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "run/result.hpp"

// What people read. Control characters in any text are shown escaped.
namespace lawsmith::cli {

void print_line(std::string_view text);
/// These three go to stderr.
void print_status(std::string_view text);
void print_notes(const std::vector<std::string>& notes);
void print_error(std::string_view text);

/// Each front as a table with its chosen row marked, then the chosen law.
void print_result(const core::Result& result);

}  // namespace lawsmith::cli
