// Ordinary tables on which fitters can find the form that all categories share.
#pragma once

#include "knowledge/categories/category_table.hpp"

namespace lawsmith::core {

/// The rows of one of the largest categories, which take turns; nothing if those are too small.
std::optional<Measurements> lone_guide(const CategoryTable& table, std::size_t turn);

/// All rows, moved into the typical category as a formula with separate constants would have it:
/// by the difference of its predictions, or under relative noise by their ratio. Where the formula
/// is wrong, its misfit stays in the rows, so a better one shows.
Measurements pooled_guide(const CategoryTable& table, ExpressionView formula, Noise noise,
                          Meter& meter);

}  // namespace lawsmith::core
