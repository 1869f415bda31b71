#include "reader.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <string>
#include <utility>

#include "database.hpp"
#include "lawsmith/error.hpp"

namespace lawsmith::udunits {
namespace {

constexpr std::size_t longest_text = 200;
constexpr double largest_exponent = 100;

using Rewrite = std::pair<std::string_view, std::string_view>;
constexpr auto superscripts = std::to_array<Rewrite>({{"⁻", "-"},
                                                      {"⁺", "+"},
                                                      {"⁰", "0"},
                                                      {"¹", "1"},
                                                      {"²", "2"},
                                                      {"³", "3"},
                                                      {"⁴", "4"},
                                                      {"⁵", "5"},
                                                      {"⁶", "6"},
                                                      {"⁷", "7"},
                                                      {"⁸", "8"},
                                                      {"⁹", "9"}});
constexpr auto spellings = std::to_array<Rewrite>({{"\u00a0", " "},
                                                   {"\t", " "},
                                                   {"**", "^"},
                                                   {"·", " "},
                                                   {"⋅", " "},
                                                   {"×", "*"},
                                                   {"−", "-"},
                                                   {" per ", "/"},
                                                   {" PER ", "/"},
                                                   {"° C", "°C"},
                                                   {"° F", "°F"},
                                                   {"deg C", "degC"},
                                                   {"deg F", "degF"},
                                                   {"deg K", "K"},
                                                   {"degrees Celsius", "degC"},
                                                   {"degree Celsius", "degC"},
                                                   {"degrees Fahrenheit", "degF"},
                                                   {"degrees C", "degC"},
                                                   {"degree C", "degC"},
                                                   {"degrees F", "degF"},
                                                   {"degree F", "degF"}});

std::string in_plain_spelling(std::string_view text) {
  std::string plain;
  bool is_raised = false;
  while (!text.empty()) {
    const auto comes_next = [&](const Rewrite& each) { return text.starts_with(each.first); };
    const auto* raised = std::ranges::find_if(superscripts, comes_next);
    const auto* spelled = std::ranges::find_if(spellings, comes_next);
    const bool was_raised = std::exchange(is_raised, raised != superscripts.end());
    if (is_raised && !was_raised) plain += '^';
    const Rewrite step = is_raised ? *raised
                         : spelled != spellings.end()
                             ? *spelled
                             : Rewrite{text.substr(0, 1), text.substr(0, 1)};
    plain += step.second;
    text.remove_prefix(step.first.size());
  }
  return plain;
}

std::string_view trimmed(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return byte >= 0x80 || std::isalpha(byte) != 0 || c == '_' || c == '%' || c == '\'' || c == '"';
}

/// Where `part` first stands outside all parentheses.
std::size_t find_outside(std::string_view text, std::string_view part) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (depth == 0 && text.substr(i).starts_with(part)) return i;
    depth += text[i] == '(' ? 1 : text[i] == ')' ? -1 : 0;
  }
  return std::string_view::npos;
}

/// Reads the whole text, or that between two parentheses.
class Reader {
 public:
  explicit Reader(std::string_view text) : rest_(trimmed(text)) {}

  Unit read() {
    if (rest_.empty()) throw InputError("it is empty. Write 1 for a pure number.");
    if (rest_ == "-" || rest_ == "–" || rest_ == "dimensionless" || rest_ == "unitless") return {};
    for (const char* word : {"@", " since ", " after ", " from ", " ref "}) {
      if (const std::size_t at = find_outside(rest_, word); at != std::string_view::npos)
        return shifted(at);
    }
    Unit unit = rest_.starts_with('/') ? Unit{} : power();
    for (bool has_divided = false; !rest_.empty();) {
      const bool divides = take_operator(has_divided);
      has_divided |= divides;
      for (UnitFactor& factor : raised(power(), divides ? -1 : 1).factors)
        unit.factors.push_back(std::move(factor));
      // In a product, degrees Celsius measure a difference.
      unit.offset.reset();
    }
    return unit;
  }

 private:
  [[noreturn]] void fail() const {
    throw InputError(rest_.empty() ? "it ends too soon."
                                   : "'" + std::string(rest_) + "' is out of place.");
  }

  bool take(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }
  std::string_view take_first(std::size_t length) {
    return std::exchange(rest_, rest_.substr(length)).substr(0, length);
  }
  [[nodiscard]] bool has_digit_at(std::size_t i) const {
    return i < rest_.size() && is_digit(rest_[i]);
  }

  /// `days since 2000-01-01` is measured in days.
  Unit shifted(std::size_t at) {
    Unit unit = Reader(rest_.substr(0, at)).read();
    unit.offset = look_up(std::string(rest_)).offset;
    return unit;
  }

  /// Returns whether it divides.
  bool take_operator(bool has_divided) {
    rest_ = trimmed(rest_);
    const bool divides = take('/');
    if (!divides && !take('*')) {
      if (has_divided && (is_letter(rest_[0]) || rest_[0] == '.' || rest_[0] == '-')) {
        throw InputError("a product after '/' is ambiguous. Add parentheses, as in J/(kg K).");
      }
      if (!has_digit_at(1) && !take('.')) take('-');
    }
    rest_ = trimmed(rest_);
    return divides;
  }

  static Unit raised(Unit unit, double exponent) {
    for (UnitFactor& factor : unit.factors) {
      factor.exponent *= exponent;
      if (!(std::abs(factor.exponent) <= largest_exponent))
        throw InputError("an exponent is above 100.");
    }
    if (exponent != 1) unit.offset.reset();
    return unit;
  }

  Unit power() {
    const bool is_number = has_digit_at(0);
    Unit base = is_number ? scale() : rest_.starts_with('(') ? Reader(enclosed()).read() : name();
    if (trimmed(rest_).starts_with('^')) {
      rest_ = trimmed(trimmed(rest_).substr(1));
      return raised(std::move(base), exponent());
    }
    const bool has_sign = rest_.starts_with('-') || rest_.starts_with('+');
    if (is_number || !has_digit_at(has_sign ? 1 : 0)) return base;
    return raised(std::move(base), number());
  }

  double exponent() {
    if (!take('(')) return number();
    double value = number();
    if (take('/')) value /= number();
    if (!take(')')) fail();
    return value;
  }

  double number() {
    take('+');
    double value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (error != std::errc{} || !std::isfinite(value)) fail();
    // The dot of `m2.s-1` multiplies.
    take_first(static_cast<std::size_t>(end - rest_.data()) - (end[-1] == '.' ? 1 : 0));
    return value;
  }

  Unit scale() {
    const std::string_view start = rest_;
    const double value = number();
    if (!std::isnormal(value)) throw InputError("a unit cannot be 0.");
    if (value == 1) return {};
    const std::string_view digits = start.substr(0, start.size() - rest_.size());
    return {{{.symbol = std::string(digits), .scale = value}}};
  }

  std::string_view enclosed() {
    const std::size_t length = find_outside(rest_.substr(1), ")");
    if (length == std::string_view::npos) throw InputError("a ')' is missing.");
    return take_first(length + 2).substr(1, length);
  }

  Unit name() {
    // Digits inside a name belong to it, as in cmH2O; those at its end are an exponent.
    std::size_t length = 0;
    for (std::size_t i = 0; i < rest_.size() && (is_letter(rest_[i]) || is_digit(rest_[i])); ++i) {
      if (is_letter(rest_[i])) length = i + 1;
    }
    if (length == 0) fail();
    std::string text(take_first(length));
    const bool is_level = text == "lg" || text == "ln" || text == "lb" || text == "log";
    if (is_level && rest_.starts_with("(re")) text += '(' + std::string(enclosed()) + ')';
    return look_up(text);
  }

  std::string_view rest_;
};

}  // namespace

Unit read_unit(std::string_view text) {
  if (text.size() > longest_text) throw InputError("it is longer than 200 bytes.");
  const std::string plain = in_plain_spelling(text);
  return Reader(plain).read();
}

}  // namespace lawsmith::udunits
