#pragma once

#include "run/formulation.hpp"
#include "search/search.hpp"

namespace lawsmith::core {

/// Searches changed data with most of the budget, and turns what it finds into a front on the
/// user's own: derived inputs are written out, every formula is scored again, and the fitters that
/// have the last word polish them. Snapshots and progress are those of `searched`.
SearchResult search_and_carry_over(const Formulation& searched, const Formulation& measured,
                                   const SearchPlan& plan);

}  // namespace lawsmith::core
