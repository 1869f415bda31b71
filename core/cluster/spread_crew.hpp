#pragma once

#include <memory>

#include "cluster/ranks.hpp"
#include "cluster/traffic.hpp"
#include "search/crew.hpp"
#include "search/limits.hpp"

namespace lawsmith::core {

/// The leader's side of a search on several ranks. The others must be in `serve_searches`.
std::unique_ptr<Crew> spread_crew(const Problem& problem, const SearchPlan& plan,
                                  const Limits& limits, const Ranks& ranks, std::size_t target,
                                  Traffic& traffic);

}  // namespace lawsmith::core
