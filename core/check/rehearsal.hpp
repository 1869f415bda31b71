#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "lawsmith/fitter.hpp"

namespace lawsmith::check {

/// A short search by one fitter alone, in rounds far smaller than a run's.
struct Rehearsal {
  std::uint64_t seed = 0;
  std::size_t rounds = 40;
  double work = 5e5;  ///< For each task and round, as are the evaluations.
  std::uint64_t evaluations = std::numeric_limits<std::uint64_t>::max();
  bool time_is_up = false;
  bool restore = false;  ///< Each round is played by a new task, restored from the last one.
};

/// What one task did in one round.
struct Turn {
  std::string when;  ///< "round 3 of task 0".
  Next next = Next::more;
  std::uint64_t evaluations = 0;
  double work = 0;
  std::uint64_t next_draw = 0;  ///< Tells how far it read its random stream.
  std::vector<std::string> found;
  std::vector<Expression> sent;

  bool operator==(const Turn&) const = default;
};

/// Plays the fitter's first few tasks as the host would. Throws Fault if one fails.
std::vector<Turn> rehearse(const Fitter& fitter, const Problem& problem, const Rehearsal& plan);

/// Throws Fault, naming the first turn that differs. `how` says what was special about the second.
void require_same(const std::vector<Turn>& first, const std::vector<Turn>& second,
                  const std::string& how);

/// Throws Fault unless tasks that are restored before every round do just what they otherwise do.
/// Returns how many formulas they found.
std::size_t check_restoring(const Fitter& fitter, const Problem& problem, Rehearsal plan);

}  // namespace lawsmith::check
