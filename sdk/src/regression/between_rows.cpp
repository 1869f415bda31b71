#include "regression/between_rows.hpp"

#include <algorithm>
#include <cmath>

#include "lawsmith/evaluator.hpp"

namespace lawsmith {
namespace {

/// Collects the factors whose zeros would make the subtree at `root` infinite, if it is `below` a
/// fraction bar, and those of the fractions inside it.
void find_divisors(ExpressionView formula, std::size_t root, bool below, const Language& language,
                   std::vector<std::size_t>& found) {
  const Node& node = formula[root];
  const Role role = language.role(node);
  const bool has_fixed_exponent =
      role == Role::fixed_power || (role == Role::power && formula[root - 1].is_constant());
  const bool passes_zeros_on = has_fixed_exponent || role == Role::product ||
                               role == Role::quotient || role == Role::negation ||
                               role == Role::absolute_value;
  if (below && !passes_zeros_on && !node.is_constant()) found.push_back(root);
  for (std::size_t i = 0; i < node.arity; ++i) {
    const double exponent = role == Role::fixed_power ? language[node.index].facts.exponent
                            : has_fixed_exponent      ? formula[root - 1].number()
                                                      : 1;
    const bool flips = exponent < 0 || (role == Role::quotient && i == 1);
    find_divisors(formula, argument(formula, root, i), (below && passes_zeros_on) != flips,
                  language, found);
  }
}

class PoleHunt {
 public:
  PoleHunt(const Regression& regression, const Sample<double>& sample)
      : sample_(sample),
        evaluator_(regression.language()),
        points_(sample.inputs.size(), Column<double>(row_multiple)) {
    for (const auto& column : points_) inputs_.push_back(column.data());
  }

  /// Closes in on a zero of the divisor, and returns the formula's largest size around it.
  double size_at_zero(ExpressionView formula, ExpressionView divisor) {
    if (!find_opposite_rows(divisor)) return 0;
    constexpr int zooms = 8;
    double from = 0;
    double step = 1;
    for (int zoom = 0; zoom < zooms; ++zoom) {
      step /= row_multiple - 1;
      const auto values = along_line(divisor, from, step);
      const auto crossing =
          std::ranges::find_if(values.subspan(1), [](double value) { return !(value > 0); });
      if (crossing == values.end()) return 0;
      from += step * static_cast<double>(crossing - values.begin() - 1);
    }
    double largest = 0;
    for (const double value : along_line(formula, from - 7.3 * step, step))
      largest = std::fmax(largest, std::abs(value));
    return largest;
  }

 private:
  /// The rows in which the divisor is nearest to zero, from above and from below.
  bool find_opposite_rows(ExpressionView divisor) {
    const double* values = evaluator_.values(divisor, sample_.inputs, {0, sample_.rows});
    positive_ = negative_ = sample_.rows;
    for (std::size_t row = 0; row < sample_.rows; ++row) {
      std::size_t& nearest = values[row] > 0 ? positive_ : negative_;
      if (nearest == sample_.rows || std::abs(values[row]) < std::abs(values[nearest]))
        nearest = row;
    }
    return positive_ < sample_.rows && negative_ < sample_.rows;
  }

  std::span<const double> along_line(ExpressionView formula, double from, double step) {
    for (const Node& node : formula) {
      if (!node.is_variable()) continue;
      const double* input = sample_.input(node.index);
      for (std::size_t i = 0; i < row_multiple; ++i) {
        points_[node.index][i] =
            std::lerp(input[positive_], input[negative_], from + step * static_cast<double>(i));
      }
    }
    return {evaluator_.values(formula, inputs_, {0, row_multiple}), row_multiple};
  }

  const Sample<double>& sample_;
  Evaluator<double> evaluator_;
  std::vector<Column<double>> points_;
  std::vector<const void*> inputs_;
  std::size_t positive_ = 0;
  std::size_t negative_ = 0;
};

}  // namespace

bool has_pole(ExpressionView formula, const Regression& regression, const Sample<double>& sample) {
  std::vector<std::size_t> divisors;
  find_divisors(formula, formula.size() - 1, false, regression.language(), divisors);
  if (divisors.empty()) return false;
  const ColumnSummary& target = regression.target_summary();
  const double too_large = 100 * std::max(target.highest, -target.lowest);
  PoleHunt hunt(regression, sample);
  return std::ranges::any_of(divisors, [&](std::size_t root) {
    return hunt.size_at_zero(formula, subtree(formula, root)) > too_large;
  });
}

bool is_undersampled(ExpressionView formula, const Regression& regression,
                     const Sample<double>& sample) {
  for (std::size_t root = 0; root < formula.size(); ++root) {
    const double period =
        formula[root].is_operation() ? regression.language()[formula[root].index].facts.period : 0;
    if (period == 0) continue;
    std::vector<double> angles =
        evaluate(subtree(formula, root - 1), regression.language(), sample.inputs, sample.rows);
    std::erase_if(angles, [](double angle) { return std::isnan(angle); });
    std::ranges::sort(angles);
    const double middle_half =
        angles.empty() ? 0 : angles[3 * angles.size() / 4] - angles[angles.size() / 4];
    if (middle_half / period > static_cast<double>(regression.rows())) return true;
  }
  return false;
}

}  // namespace lawsmith
