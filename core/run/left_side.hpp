#pragma once

#include "experiment/experiment.hpp"

namespace lawsmith::core {

/// Throws InputError for `y = ...`, which is how results are printed but not how they are given.
inline void refuse_left_side(const Mention& formula) {
  bool is_quoted = false;
  const std::string_view text = formula.text;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '`') is_quoted = !is_quoted;
    if (is_quoted) continue;
    if (text[at] == '<' || text[at] == '>' || text[at] == '!' || text.substr(at).starts_with("=="))
      return;
    if (text[at] == '=')
      formula.place.fail("write only the right side of the '='. The left is data.target.");
  }
}

}  // namespace lawsmith::core
