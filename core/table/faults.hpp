#pragma once

#include <string>
#include <string_view>
#include <vector>

/// The wording that the parts of the table reader share.
namespace lawsmith::core {

/// Throws InputError. Lines count from 1.
[[noreturn]] void fail_at_line(std::string_view file, std::size_t line, std::string_view cause);
[[noreturn]] void refuse_long_row(std::string_view file, std::size_t line);

/// "a, b, c and 7 more".
std::string first_few(std::vector<std::string> items);
/// "line 3", or "lines 3, 5, 6 and 7 more".
std::string line_list(const std::vector<std::size_t>& lines);

}  // namespace lawsmith::core
