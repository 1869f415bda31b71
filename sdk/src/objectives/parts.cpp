#include "objectives/parts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "numeric/decimal.hpp"

namespace lawsmith {
namespace {

using Parts = std::array<double, Constant::capacity / sizeof(double)>;

/// Rounds at the place of a given significant digit of `magnitude`.
double round_beside(double number, double magnitude, int digits) {
  const int left =
      digits + shortest_decimal(number).exponent - shortest_decimal(magnitude).exponent;
  return number != 0 && left > 0 ? round_to_digits(number, left) : 0;
}

}  // namespace

std::vector<double> read_parts(ExpressionView formula, std::size_t parts) {
  std::vector<double> numbers;
  for (const Node& node : formula) {
    if (!node.is_free()) continue;
    const auto value = node.constant.as<Parts>();
    numbers.insert(numbers.end(), value.begin(), value.begin() + parts);
  }
  return numbers;
}

void write_parts(Expression& formula, std::size_t parts, std::span<const double> numbers) {
  for (Node& node : formula) {
    if (!node.is_free()) continue;
    Parts value{};
    std::ranges::copy(numbers.first(parts), value.begin());
    node.constant = Constant::of(value);
    numbers = numbers.subspan(parts);
  }
}

double magnitude_at(std::span<const double> numbers, std::size_t parts, std::size_t index) {
  double largest = 0;
  for (const double part : numbers.subspan(index - index % parts, parts)) {
    largest = std::max(largest, std::abs(part));
  }
  return largest;
}

void round_parts(Expression& formula, std::size_t parts,
                 const std::function<bool(ExpressionView)>& is_acceptable) {
  constexpr int most_digits = 15;
  std::vector<double> numbers = read_parts(formula, parts);
  const auto shorten = [&](std::size_t first, std::size_t end) {
    for (int digits = 1; digits <= most_digits; ++digits) {
      std::vector<double> rounded = numbers;
      for (std::size_t i = first; i < end; ++i) {
        rounded[i] = round_beside(numbers[i], magnitude_at(numbers, parts, i), digits);
      }
      if (rounded == numbers) break;
      write_parts(formula, parts, rounded);
      if (is_acceptable(formula)) numbers = rounded;
    }
    write_parts(formula, parts, numbers);
  };
  if (numbers.empty()) return;
  // All at once first, since the errors of fitted constants make up for each other.
  shorten(0, numbers.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) shorten(i, i + 1);
}

double loss_after_rounding(double loss, double unit) {
  return loss + 1e-3 * std::abs(loss) + 1e-28 * unit;
}

bool could_match_by_chance(ExpressionView formula, std::size_t rows) {
  return formula.size() > 1 && 2 * count_free_constants(formula) + formula.size() / 4 >= rows;
}

}  // namespace lawsmith
