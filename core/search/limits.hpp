#pragma once

#include <optional>

#include "search/alarm.hpp"
#include "search/search.hpp"

namespace lawsmith::core {

/// A search's budget, and its clock. A little of the budget is held back for the closing round.
class Limits {
 public:
  /// The seconds that a resumed search has spent count too.
  explicit Limits(const SearchPlan& plan);

  void begin_search() { allow(1 - closing_share()); }
  void begin_closing() { allow(1); }

  [[nodiscard]] double elapsed() const;
  [[nodiscard]] double seconds_left() const { return seconds_ - elapsed(); }
  [[nodiscard]] const std::atomic<bool>& time_is_up() const { return time_is_up_; }
  [[nodiscard]] std::uint64_t evaluations_left(std::uint64_t spent) const {
    return evaluations_ > spent ? evaluations_ - spent : 0;
  }

 private:
  [[nodiscard]] double closing_share() const;
  void allow(double share);

  const SearchPlan& plan_;
  std::chrono::steady_clock::time_point started_;
  double seconds_ = 0;
  std::uint64_t evaluations_ = std::numeric_limits<std::uint64_t>::max();
  std::atomic<bool> time_is_up_ = false;
  std::optional<Alarm> alarm_;
};

}  // namespace lawsmith::core
