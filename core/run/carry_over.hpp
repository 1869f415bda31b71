#pragma once

#include "run/formulation.hpp"
#include "search/search.hpp"

namespace lawsmith::core {

/// The part of a budget that a search of changed data may use. The rest is for `carry_over`.
Budget before_carrying_over(const Budget& budget);

/// Turns what was found on changed data into a front on the user's own: derived inputs are written
/// out, every formula is scored again, and the fitters that have the last word polish them.
/// `plan` is that of the whole search.
SearchResult carry_over(const SearchResult& found, const Formulation& searched,
                        const Formulation& measured, SearchPlan plan);

}  // namespace lawsmith::core
