#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lawsmith::text {

inline constexpr std::string_view pi_name = "pi";

enum class TokenKind : std::uint8_t { end, symbol, integer, decimal, name, quoted_name, value };

struct Token {
  TokenKind kind;
  std::size_t offset;  ///< In bytes.
  std::string text;    ///< Without delimiters and escapes.

  [[nodiscard]] bool is(char symbol) const {
    return kind == TokenKind::symbol && text.front() == symbol;
  }
};

/// The last token is always `end`. Throws InputError.
std::vector<Token> tokenize(std::string_view source);

[[noreturn]] void fail_at(std::string_view source, std::size_t offset, const std::string& cause);

/// Quotes the start of a user's word for an error message.
std::string cited(std::string_view word);

bool is_ascii_identifier(std::string_view name);

}  // namespace lawsmith::text
