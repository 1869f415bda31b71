#pragma once

#include <functional>

#include "cluster/protocol.hpp"
#include "cluster/ranks.hpp"

namespace lawsmith::core {

/// One rank's part of a search: the tasks of its own seats. The leader has one too.
class Station {
 public:
  Station(const Problem& problem, const SearchPlan& plan, const Ranks& ranks,
          const std::atomic<bool>& time_is_up)
      : ranks_(ranks), crew_(problem, plan, time_is_up) {}

  [[nodiscard]] std::size_t all_seats() const { return crew_.seats(); }
  /// What goes wrong is in the reply.
  Reply answer(const Request& request);

 private:
  const Ranks& ranks_;
  LocalCrew crew_;
  Front front_;
};

/// What every rank but the leader does until it is dismissed. `problem_of` takes a target's index.
void serve_searches(const Ranks& ranks, const SearchPlan& plan,
                    const std::function<const Problem&(std::size_t)>& problem_of);

}  // namespace lawsmith::core
