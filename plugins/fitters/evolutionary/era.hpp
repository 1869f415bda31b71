#pragma once

#include <algorithm>

#include "grader.hpp"

namespace lawsmith::evolutionary {

/// One population, from its founding until it stops making progress.
struct Era {
  Trial trial;
  bool open = false;  ///< To migrants.
  Grade best;         ///< When it last made progress.
  std::size_t idle_cycles = 0;
  std::size_t guess = 0;  ///< The one that it starts from, counted from 1; 0 for none.

  void persist(Archive& archive) { archive(trial, open, best, idle_cycles, guess); }
};

inline Era open_era(const Options& options, Random& random) {
  return {{{options.rows, random.bits(), true}, options.longest}, true};
}

/// Tight limits keep out the long approximations, full of constants, that would beat every
/// half-built law.
inline Era isolated_era(const Options& options, const Problem& problem, Random& random) {
  Era era{{{options.isolated_rows, random.bits(), true},
           std::min(options.longest, options.isolated_longest),
           random.below(options.isolated_constants + 1)}};
  if (const auto* rule = problem.rule<TemplateRule>()) {
    // The outer form takes room, and no outer scale stands in for the parts' own.
    const Template& form = rule->form();
    era.trial.longest = std::min(options.longest, era.trial.longest + form.outline().size());
    era.trial.most_constants += std::ranges::count_if(
        form.outline(), [&](const Node& node) { return form.part_of(node).has_value(); });
  }
  return era;
}

}  // namespace lawsmith::evolutionary
