#pragma once

#include <string>
#include <string_view>
#include <vector>

// What people read. Control characters in any text are shown escaped.
namespace lawsmith::cli {

void print_line(std::string_view text);
/// These three go to stderr.
void print_status(std::string_view text);
void print_notes(const std::vector<std::string>& notes);
void print_error(std::string_view text);

}  // namespace lawsmith::cli
