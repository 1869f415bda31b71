#pragma once

#include <cstddef>
#include <cstdint>

namespace lawsmith::core {

/// What spreading a run over ranks has cost. Times are sums over the rounds, in seconds.
struct Traffic {
  std::size_t ranks = 0;
  std::uint64_t rounds = 0;
  std::uint64_t bytes = 0;    ///< To and from the leader, in rounds.
  double mean_busy = 0;       ///< The processor time of the average rank.
  double longest_busy = 0;    ///< That of each round's busiest rank, for which the others wait.
  double leader_alone = 0;    ///< The leader's processor time between rounds.
  double leader_waiting = 0;  ///< By the clock, from the end of its own tasks to the last reply.
};

}  // namespace lawsmith::core
