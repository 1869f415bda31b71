#include "search/limits.hpp"

#include <algorithm>

namespace lawsmith::core {

Limits::Limits(const SearchPlan& plan)
    : plan_(plan), started_(plan.started - as_duration(plan.resume.seconds)) {}

double Limits::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
}

double Limits::closing_share() const {
  constexpr double most = 0.05;
  if (plan_.budget.evaluations)
    return std::min(most, 5000 / static_cast<double>(*plan_.budget.evaluations));
  return std::min(most, 0.1 / plan_.budget.seconds.value_or(1));
}

void Limits::allow(double share) {
  if (const auto all = plan_.budget.evaluations) {
    evaluations_ = *all - static_cast<std::uint64_t>((1 - share) * static_cast<double>(*all));
  }
  alarm_.reset();
  seconds_ = share * plan_.budget.seconds.value_or(longest_run);
  time_is_up_ = seconds_left() <= 0;
  alarm_.emplace(time_is_up_, started_ + as_duration(seconds_), plan_.interrupted);
}

}  // namespace lawsmith::core
