#include <set>

#include "lawsmith/tied_fitter.hpp"
#include "text/tokens.hpp"

std::vector<std::string> lawsmith::names_in(std::string_view text) {
  const std::vector<text::Token> tokens = text::tokenize(text);
  std::vector<std::string> names;
  std::set<std::string_view> seen;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    const text::Token& token = tokens[i];
    const bool is_name =
        token.kind == text::TokenKind::name || token.kind == text::TokenKind::quoted_name;
    if (is_name && !tokens[i + 1].is('(') && seen.insert(token.text).second)
      names.push_back(token.text);
  }
  return names;
}
