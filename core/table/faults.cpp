#include "table/faults.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/strings.hpp"
#include "lawsmith/error.hpp"
#include "table/limits.hpp"

namespace lawsmith::core {
namespace {

constexpr std::size_t items_shown = 10;

std::string and_more(const std::vector<std::string>& shown, std::size_t count) {
  if (count == shown.size()) return join(shown);
  return fmt::format("{} and {} more", join(shown), count - shown.size());
}

}  // namespace

void fail_at_line(std::string_view file, std::size_t line, std::string_view cause) {
  throw InputError(fmt::format("{}: line {}: {}", file, line, cause));
}

void refuse_long_row(std::string_view file, std::size_t line) {
  fail_at_line(file, line,
               fmt::format("this row is longer than the limit of {} MB.", max_row_megabytes));
}

std::string first_few(std::vector<std::string> items) {
  const std::size_t count = items.size();
  items.resize(std::min(count, items_shown));
  return and_more(items, count);
}

std::string line_list(const std::vector<std::size_t>& lines) {
  std::vector<std::string> shown(std::min(lines.size(), items_shown));
  for (std::size_t i = 0; i < shown.size(); ++i) shown[i] = std::to_string(lines[i]);
  return (lines.size() == 1 ? "line " : "lines ") + and_more(shown, lines.size());
}

}  // namespace lawsmith::core
