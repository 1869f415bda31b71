#pragma once

#include <optional>

#include "knowledge/categories/category_table.hpp"
#include "lawsmith/problem.hpp"

namespace lawsmith::core {

/// Decides by description length which constants of an ordinary formula have a value for each
/// category. That includes the factors, offsets and exponents that it leaves unwritten, as far as
/// the problem admits them. Returns nothing if the formula is undefined on some row.
std::optional<CategoryFit> separate(ExpressionView formula, const CategoryTable& table,
                                    const Problem& problem, CategoryFitter& fitter);

/// Fits the values of a formula's separate constants, from the typical ones that it holds.
std::optional<CategoryFit> tabulate(ExpressionView formula, const CategoryTable& table,
                                    CategoryFitter& fitter);

/// Gives each separate constant of the formula its value in one category that is not unusual.
void choose_typical_values(CategoryFit& fit);

}  // namespace lawsmith::core
