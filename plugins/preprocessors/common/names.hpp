#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <string>

namespace lawsmith::preprocessing {

/// "'a', 'b' and 7 more", for a note.
inline std::string listed(std::span<const std::string> names, std::size_t most) {
  const auto shown = names.first(std::min(most, names.size()));
  std::string text = fmt::format("'{}'", fmt::join(shown, "', '"));
  if (shown.size() < names.size()) text += fmt::format(" and {} more", names.size() - shown.size());
  return text;
}

}  // namespace lawsmith::preprocessing
