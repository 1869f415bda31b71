#include "export/form.hpp"

#include <vector>

namespace lawsmith::notation {

bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

Grip grip_of(std::string_view text) {
  const auto among = [](char c, std::string_view set) { return set.find(c) != set.npos; };
  Grip grip = Grip::primary;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    depth += among(c, "([{") ? 1 : among(c, ")]}") ? -1 : 0;
    if (depth > 0 || is_word_character(c) || among(c, ")]}.$\\")) continue;
    const bool has_two_stars = text.substr(at).starts_with("**");
    if (has_two_stars) ++at;
    grip = std::min(grip, c == '^' || has_two_stars ? Grip::power
                          : among(c, "*/")          ? Grip::product
                                                    : Grip::none);
  }
  return grip;
}

std::string filled(std::string_view form, std::initializer_list<std::string_view> arguments) {
  const std::vector<std::string_view> texts = arguments;
  std::string result;
  read_form(
      form, [&](std::string_view text) { result += text; },
      [&](Slot slot) { result += texts.at(slot.argument); });
  return result;
}

}  // namespace lawsmith::notation
