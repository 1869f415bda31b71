#include "cli/terminal.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "base/strings.hpp"

namespace lawsmith::cli {

void print_line(std::string_view text) { fmt::print("{}\n", core::printable(text)); }

void print_status(std::string_view text) {
  std::fflush(stdout);
  std::fputs((core::printable(text) + '\n').c_str(), stderr);
}

void print_notes(const std::vector<std::string>& notes) {
  for (const std::string& note : notes) print_status("note: " + note);
}

void print_error(std::string_view text) { print_status(fmt::format("error: {}", text)); }

}  // namespace lawsmith::cli
