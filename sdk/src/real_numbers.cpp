#include <array>
#include <charconv>

#include "lawsmith/value_type.hpp"

namespace lawsmith {
namespace {

class RealNumbers final : public ValueType {
 public:
  [[nodiscard]] std::size_t size() const override { return sizeof(double); }

  [[nodiscard]] std::optional<Constant> parse(std::string_view text) const override {
    double value = 0;
    const char* end = text.data() + text.size();
    const auto read = std::from_chars(text.data(), end, value);
    if (read.ec != std::errc{} || read.ptr != end || !std::isfinite(value)) return std::nullopt;
    return Constant::of(value);
  }

  [[nodiscard]] std::string print(const Constant& value) const override {
    std::array<char, 32> digits{};
    const auto written =
        std::to_chars(digits.data(), digits.data() + digits.size(), value.as<double>());
    std::string text(digits.data(), written.ptr);
    // A bare integer would read back as an exact constant.
    if (text.find_first_not_of("-0123456789") == std::string::npos) text += ".0";
    return text;
  }

  [[nodiscard]] Constant draw(Random& random) const override {
    return Constant::of(2 * random.normal());
  }

  [[nodiscard]] Constant mutate(const Constant& value, double temperature,
                                Random& random) const override {
    constexpr double smallest_step = 0.1;
    constexpr double sign_flips = 0.05;
    const double factor = 1 + (smallest_step + temperature) * random.uniform();
    const auto number = value.as<double>();
    if (number == 0) return draw(random);
    const double moved = random.chance(0.5) ? number * factor : number / factor;
    return Constant::of(random.chance(sign_flips) ? -moved : moved);
  }
};

}  // namespace

std::shared_ptr<const ValueType> real_numbers() {
  static const auto shared = std::make_shared<const RealNumbers>();
  return shared;
}

}  // namespace lawsmith
