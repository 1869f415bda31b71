#pragma once

#include <string_view>

#include "lawsmith/front.hpp"
#include "lawsmith/plugin.hpp"

namespace lawsmith {

/// Chooses the one formula that a run presents as its answer.
class Selector {
 public:
  using Interface = Selector;
  static constexpr std::string_view kind = "selector";

  virtual ~Selector() = default;
  /// An index into the entries of a front that is not empty.
  [[nodiscard]] virtual std::size_t choose(const Front& front) const = 0;
  /// Called once before a search. Throws Unsuitable if it cannot choose for this objective.
  virtual void check(const Objective& /*objective*/) const {}
  /// Whether it reads Finding::test_loss, which only a run with `validation` has.
  [[nodiscard]] virtual bool needs_validation() const { return false; }
};

}  // namespace lawsmith
