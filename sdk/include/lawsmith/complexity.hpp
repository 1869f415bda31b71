#pragma once

#include <string_view>

#include "lawsmith/language.hpp"
#include "lawsmith/plugin.hpp"

namespace lawsmith {

/// How hard a formula is to read. Any thread may call it at any time, once for every candidate.
class Complexity {
 public:
  using Interface = Complexity;
  static constexpr std::string_view kind = "complexity";

  virtual ~Complexity() = default;
  /// At least 0. The front keeps the best formulas for each value.
  [[nodiscard]] virtual int measure(ExpressionView formula, const Language& language) const = 0;
  /// Called once before a search. Throws InputError if the settings name what the run lacks.
  virtual void check(const Language& /*language*/) const {}
};

template <class Function>
void Plugin::add_complexity(std::string name, Function function, std::string help) {
  struct Measure final : Complexity {
    explicit Measure(Function given) : count(std::move(given)) {}
    [[nodiscard]] int measure(ExpressionView formula, const Language& language) const override {
      return static_cast<int>(count(formula, language));
    }
    Function count;
  };
  add_instance<Complexity>(std::move(name), std::move(help),
                           std::make_shared<Measure>(std::move(function)));
}

}  // namespace lawsmith
