// The free constants of a formula as real numbers, `parts` for each; see ValueType::real_parts.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "lawsmith/expression.hpp"

namespace lawsmith {

std::vector<double> read_parts(ExpressionView formula, std::size_t parts);
void write_parts(Expression& formula, std::size_t parts, std::span<const double> numbers);

/// The largest part, in size, of the value that has `numbers[index]`.
double magnitude_at(std::span<const double> numbers, std::size_t parts, std::size_t index);

/// Drops digits for as long as the formula stays acceptable. A part may become 0 beside a larger.
void round_parts(Expression& formula, std::size_t parts,
                 const std::function<bool(ExpressionView)>& is_acceptable);

/// The highest loss to which rounding may take a formula; `unit` is the loss of a poor one.
double loss_after_rounding(double loss, double unit);

/// Whether a formula has so much freedom that it could pass through any such rows.
bool could_match_by_chance(ExpressionView formula, std::size_t rows);

}  // namespace lawsmith
