#pragma once

#include "lawsmith/objective.hpp"

namespace lawsmith::test {

/// For code that takes an objective, but scores nothing.
struct IdleObjective : Objective {
  bool likelihood = false;

  [[nodiscard]] bool has_likelihood() const override { return likelihood; }
  [[nodiscard]] std::size_t rows() const override { return 0; }
  [[nodiscard]] std::unique_ptr<Scorer> scorer(const Sampling&, Meter&) const override {
    return nullptr;
  }
  std::optional<Assessment> assess(Expression&, const Bar&, Meter&) const override { return {}; }
};

}  // namespace lawsmith::test
