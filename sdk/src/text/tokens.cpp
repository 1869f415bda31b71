#include "text/tokens.hpp"

#include <algorithm>

#include "lawsmith/error.hpp"
#include "lawsmith/text.hpp"

namespace lawsmith::text {
namespace {

// The <cctype> functions depend on the locale.
bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool is_name_part(char c) { return is_letter(c) || is_digit(c) || (c & 0x80) != 0; }
bool starts_character(char c) { return (c & 0xC0) != 0x80; }

class Scanner {
 public:
  explicit Scanner(std::string_view source) : source_(source) {}

  Token next() {
    skip(is_space);
    start_ = at_;
    if (at_ == source_.size()) return token(TokenKind::end);
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) return number();
    if (skip(is_name_part)) return token(TokenKind::name);
    if (take("`")) return delimited(TokenKind::quoted_name, '`');
    if (take("{")) return delimited(TokenKind::value, '}');
    if (peek() == '*' && peek(1) == '*') {
      at_ += 2;
      return {TokenKind::symbol, start_, "^"};
    }
    if (take("+-*/^(),")) return token(TokenKind::symbol);
    fail_at(
        source_, at_,
        (peek() > ' ' && peek() <= '~' ? cited(source_.substr(at_, 1)) : "a control character") +
            " has no meaning here. A name that holds it must stand in backticks.");
  }

 private:
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < source_.size() ? source_[at_ + ahead] : '\0';
  }

  bool take(std::string_view choices) {
    const bool found = choices.find(peek()) != std::string_view::npos;
    at_ += found ? 1 : 0;
    return found;
  }

  bool skip(bool (*belongs)(char)) {
    const std::size_t before = at_;
    while (belongs(peek())) ++at_;
    return at_ != before;
  }

  [[nodiscard]] Token token(TokenKind kind) const {
    return {kind, start_, std::string(source_.substr(start_, at_ - start_))};
  }

  Token number() {
    skip(is_digit);
    const std::size_t digits_end = at_;
    if (take(".")) skip(is_digit);
    const std::size_t mantissa_end = at_;
    if (take("eE")) {
      take("+-");
      if (!skip(is_digit)) at_ = mantissa_end;
    }
    return token(at_ == digits_end ? TokenKind::integer : TokenKind::decimal);
  }

  /// A doubled closing character stands for itself.
  Token delimited(TokenKind kind, char close) {
    std::string text;
    while (at_ < source_.size()) {
      const char c = source_[at_++];
      if (c == close && !take({&close, 1})) return {kind, start_, text};
      text += c;
    }
    fail_at(source_, start_, "this " + cited(source_.substr(start_, 1)) + " is never closed.");
  }

  std::string_view source_;
  std::size_t start_ = 0;
  std::size_t at_ = 0;
};

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
  if (source.size() > max_formula_bytes) {
    throw InputError("the formula is longer than " + std::to_string(max_formula_bytes) + " bytes.");
  }
  Scanner scanner(source);
  std::vector<Token> tokens{scanner.next()};
  while (tokens.back().kind != TokenKind::end) tokens.push_back(scanner.next());
  return tokens;
}

void fail_at(std::string_view source, std::size_t offset, const std::string& cause) {
  const auto position = std::ranges::count_if(source.substr(0, offset), starts_character) + 1;
  throw InputError("position " + std::to_string(position) + " of the formula: " + cause);
}

std::string cited(std::string_view word) {
  constexpr std::size_t longest = 60;
  std::size_t length = std::min(word.size(), longest);
  while (length < word.size() && !starts_character(word[length])) ++length;
  std::string text = "'";
  text += word.substr(0, length);
  return text + (length < word.size() ? "...'" : "'");
}

bool is_ascii_identifier(std::string_view name) {
  return !name.empty() && is_letter(name.front()) &&
         std::ranges::all_of(name, [](char c) { return is_letter(c) || is_digit(c); });
}

}  // namespace lawsmith::text
