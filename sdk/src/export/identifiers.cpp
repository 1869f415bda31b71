#include <algorithm>

#include "export/form.hpp"
#include "lawsmith/notation.hpp"

namespace lawsmith {
namespace {

/// The words of a name, joined by `_`, after an `x` if they do not start with a letter.
std::string nearest_identifier(std::string_view name, std::size_t position) {
  constexpr std::size_t longest = 60;
  std::string result;
  for (const char c : name.substr(0, longest)) {
    if (c != '_' && notation::is_word_character(c)) {
      result += c;
    } else if (!result.empty() && result.back() != '_') {
      result += '_';
    }
  }
  if (result.empty()) return 'x' + std::to_string(position + 1);
  if (result.back() == '_') result.pop_back();
  return result[0] <= '9' ? 'x' + result : result;
}

}  // namespace

std::set<std::string> words_of(std::string_view code) {
  std::set<std::string> words;
  for (auto start = code.begin(); start != code.end();) {
    const auto end = std::find_if_not(start, code.end(), notation::is_word_character);
    if (end != start) words.emplace(start, end);
    start = std::find_if(end, code.end(), notation::is_word_character);
  }
  return words;
}

NameList identifiers(const NameList& names, std::string_view reserved, const ExportedModel& model,
                     const Notation& notation) {
  std::set<std::string> taken = words_of(reserved);
  for (const std::string& form :
       {notation.plain_power, notation.decimal, notation.whole, notation.fraction, notation.pi,
        notation.infinity, notation.nan, notation.complex, notation.typed, notation.assignment}) {
    taken.merge(words_of(form));
  }
  for (const auto& [name, form] : notation.forms) taken.merge(words_of(form));
  for (const Operator& record : model.language.known()) {
    const auto own = record.forms.find(notation.format);
    if (own != record.forms.end()) taken.merge(words_of(own->second));
  }

  // A name that can stay as it is has the first claim to itself.
  NameList result(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (nearest_identifier(names[i], i) == names[i] && taken.insert(names[i]).second)
      result[i] = names[i];
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!result[i].empty()) continue;
    result[i] = nearest_identifier(names[i], i);
    if (taken.contains(result[i])) result[i] += '_';
    while (!taken.insert(result[i]).second) result[i] += std::to_string(i + 1);
  }
  return result;
}

}  // namespace lawsmith
