#include "complex_numbers.hpp"

#include <array>
#include <charconv>

namespace lawsmith::complex {
namespace {

/// Takes signs, numbers and letters from the front of a text.
struct Reader {
  std::string_view rest;

  void skip_spaces() { rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size())); }

  bool take(std::string_view choices) {
    skip_spaces();
    const bool found = !rest.empty() && choices.find(rest.front()) != std::string_view::npos;
    if (found) rest.remove_prefix(1);
    return found;
  }

  /// A real or an imaginary number. Returns false if there is none.
  bool term(double sign, double& value, bool& is_imaginary) {
    skip_spaces();
    if (rest.starts_with('-')) return false;
    value = 1;
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), value);
    if (error == std::errc{}) rest.remove_prefix(static_cast<std::size_t>(end - rest.data()));
    value *= sign;
    is_imaginary = take("ij");
    return std::isfinite(value) && (error == std::errc{} || is_imaginary);
  }

  /// 0 if there is none.
  double sign() { return take("-") ? -1 : take("+") ? 1 : 0; }
};

std::string shortest(double number) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

/// A negative zero is written, since it picks the side of a branch cut.
bool is_plain_zero(double number) { return number == 0 && !std::signbit(number); }

}  // namespace

std::optional<Constant> ComplexNumbers::parse(std::string_view text) const {
  if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
  Reader reader{text};
  double first = 0;
  bool is_imaginary = false;
  if (!reader.term(reader.sign() < 0 ? -1 : 1, first, is_imaginary)) return std::nullopt;
  Complex value = is_imaginary ? Complex(0, first) : Complex(first, 0);
  if (const double sign = is_imaginary ? 0 : reader.sign(); sign != 0) {
    double second = 0;
    if (!reader.term(sign, second, is_imaginary) || !is_imaginary) return std::nullopt;
    value.imag(second);
  }
  reader.skip_spaces();
  return reader.rest.empty() ? std::optional(Constant::of(value)) : std::nullopt;
}

std::string ComplexNumbers::print(const Constant& value) const {
  const auto number = value.as<Complex>();
  if (is_plain_zero(number.imag())) return shortest(number.real());
  std::string imaginary = shortest(number.imag()) + 'i';
  if (is_plain_zero(number.real())) return imaginary;
  return shortest(number.real()) + (std::signbit(number.imag()) ? "" : "+") + imaginary;
}

Constant ComplexNumbers::draw(Random& random) const {
  // Laws mostly have real or imaginary constants, and their units can make them of any size.
  const double size = random.chance(0.5) ? 1 : std::pow(10.0, random.uniform(-4, 4));
  const double first = size * random.normal();
  const double second = size * random.normal();
  const std::array choices{Complex(first, 0), Complex(0, first), Complex(first, second)};
  return Constant::of(random.pick(choices));
}

Constant ComplexNumbers::mutate(const Constant& value, double temperature, Random& random) const {
  constexpr double smallest_step = 0.1;
  constexpr double quarter_turns = 0.1;
  const auto number = value.as<Complex>();
  if (number == 0.0) return draw(random);
  if (random.chance(quarter_turns))
    return Constant::of(number * Complex(0, random.chance(0.5) ? 1 : -1));
  const Complex change{random.normal(), random.normal()};
  return Constant::of(number * std::exp(0.5 * (smallest_step + temperature) * change));
}

}  // namespace lawsmith::complex
