#pragma once

#include "lawsmith/whole_formula.hpp"

namespace lawsmith::objectives {

class Monotonic final : public ObjectiveMaker {
 public:
  explicit Monotonic(Settings settings);
  [[nodiscard]] std::unique_ptr<Objective> make(const Regression& table) const override;

 private:
  Settings settings_;
};

class Symmetric final : public ObjectiveMaker {
 public:
  explicit Symmetric(Settings settings);
  [[nodiscard]] std::unique_ptr<Objective> make(const Regression& table) const override;

 private:
  Settings settings_;
};

/// Values that differ by less than this share of their size differ by rounding alone.
inline constexpr double rounding = 1e-12;

}  // namespace lawsmith::objectives
