#pragma once

#include <cstdint>

#include "rows.hpp"

namespace lawsmith::preprocessing {

/// How strongly each input is tied to some residuals. Each figure is about the square of a standard
/// normal number for an input that has no effect.
struct Evidence {
  Values strongest;  ///< Of all the tests.
  Values of_trend;
};

/// Tests every input against what the chosen ones leave. It works on ranks, so that neither
/// outliers nor the inputs' scales matter.
class Examiner {
 public:
  Examiner(const Measurements& columns, const Indices& rows);

  void choose(std::size_t input);
  [[nodiscard]] const Indices& chosen() const { return chosen_; }
  /// An input's largest squared correlation with a chosen one: 1 if it is chosen.
  [[nodiscard]] double likeness(std::size_t input) const { return likeness_[input]; }
  [[nodiscard]] bool is_constant(std::size_t input) const { return is_constant_[input]; }
  /// The sum of a typical input's squared correlations with all inputs: 1 if they are unrelated.
  [[nodiscard]] double redundancy() const;

  /// Looks for a trend, a bend or a wave in the residuals, for a trend or a bend in their sizes,
  /// and for a product with a chosen input. The chosen ones have been taken out of both.
  [[nodiscard]] Evidence examine(const Values& residuals, const Values& sizes) const;

  struct Pair {
    std::size_t first = 0;
    std::size_t second = 0;
    double evidence = 0;
  };
  /// The two inputs whose trends or bends, multiplied, are most like the residuals. Quadratic time.
  [[nodiscard]] Pair best_pair(const Values& residuals) const;

 private:
  using Shapes = std::vector<Column<float>>;

  [[nodiscard]] Values correlations(const Shapes& shapes, Values with) const;
  [[nodiscard]] Values likeness_to(std::size_t input) const;
  [[nodiscard]] double waviness(std::size_t input, const Values& scores) const;

  std::size_t rows_;
  std::size_t bin_count_;
  Shapes trends_;
  Shapes bends_;
  std::vector<std::vector<std::uint8_t>> bins_;
  std::vector<bool> is_constant_;
  Indices chosen_;
  Values likeness_;
};

}  // namespace lawsmith::preprocessing
