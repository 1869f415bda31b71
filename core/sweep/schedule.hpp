// Each rank has workers, and trades bulletins for orders with the leader's Ledger: the leader by a
// call, and the others by messages. A single process is a leader without others.
#pragma once

#include "cluster/ranks.hpp"
#include "sweep/ledger.hpp"
#include "sweep/runner.hpp"

namespace lawsmith::core::sweep {

/// How one rank uses its cores.
struct Share {
  std::size_t runs = 1;                ///< At a time.
  std::optional<std::size_t> threads;  ///< For each; nothing if the runs have their own.

  /// It does not depend on how many runs are left, so equal time buys equal work throughout.
  static Share of(const Runner::Survey& survey, std::size_t all_runs, const Ranks& ranks);
};

/// On the leader. Returns when no rank has a run any more.
void lead(Ledger& ledger, Runner& runner, const Share& share, const Ranks& ranks,
          const std::atomic<bool>& interrupted);
/// On the others. Returns when the leader dismisses them.
void follow(Runner& runner, const Share& share, const Ranks& ranks,
            const std::atomic<bool>& interrupted);

}  // namespace lawsmith::core::sweep
