#pragma once

#include <optional>

#include "lawsmith/front.hpp"
#include "lawsmith/problem.hpp"

namespace lawsmith::core {

/// Watches the front's leader, and tells when more work is unlikely to change it.
class Convergence {
 public:
  explicit Convergence(const Problem& problem, double patience_once_exact = 0)
      : problem_(problem), patience_once_exact_(patience_once_exact) {}

  /// Called after each round, with all the work done so far.
  void observe(const Front& front, double work);
  /// The leader is exact, and has had its chance of being shortened.
  [[nodiscard]] bool is_exact() const { return exact_; }
  /// The leader has long been the same, and its residuals look like pure noise.
  [[nodiscard]] bool is_settled() const { return residuals_ == Residuals::noise; }

  void persist(Archive& archive);

 private:
  enum class Residuals : std::uint8_t { untested, noise, patterned };

  const Problem& problem_;
  double patience_once_exact_;
  Bar leader_;
  double work_at_change_ = 0;
  bool exact_ = false;
  Residuals residuals_ = Residuals::untested;
};

}  // namespace lawsmith::core
