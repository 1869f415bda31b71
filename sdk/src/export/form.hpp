#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace lawsmith::notation {

/// How tightly a piece of text holds together, loosest first.
enum class Grip : std::uint8_t { none, sum, product, sign, power, primary };

bool is_word_character(char c);
/// Judged by what stands outside all brackets. Anything unfamiliar is Grip::none.
Grip grip_of(std::string_view text);

/// One `$n` of a form.
struct Slot {
  std::size_t argument;  ///< From 0.
  bool is_enclosed;      ///< Brackets or commas stand on both sides, so anything fits.
  bool is_first;         ///< The form starts with it.
};

/// Calls `text` and `slot` for the parts of a form, in order.
template <class Text, class Visit>
void read_form(std::string_view form, Text text, Visit slot) {
  constexpr auto npos = std::string_view::npos;
  std::size_t done = 0;
  for (std::size_t at = form.find('$'); at != npos; at = form.find('$', at + 1)) {
    const std::size_t end = std::min(form.find_first_not_of("0123456789", at + 1), form.size());
    if (end == at + 1) continue;
    std::size_t number = 0;
    for (const char digit : form.substr(at + 1, end - at - 1)) number = 10 * number + (digit - '0');
    const std::size_t before = at == 0 ? npos : form.find_last_not_of(' ', at - 1);
    const std::string_view after = form.substr(end);
    const bool opens = before != npos && std::string_view("({,").find(form[before]) != npos;
    const bool closes = after.find_first_of(")},") == 0 || after.starts_with("\\right)");
    text(form.substr(done, at - done));
    slot(Slot{number - 1, opens && closes, at == 0});
    done = end;
  }
  text(form.substr(done));
}

/// The form with these texts in its slots, as they are.
std::string filled(std::string_view form, std::initializer_list<std::string_view> arguments);

}  // namespace lawsmith::notation
