#pragma once

#include <array>
#include <optional>

#include "grafter.hpp"
#include "lawsmith/tidier.hpp"

namespace lawsmith::projection {

/// Walks from a whole formula to better ones. Each generation grafts one new part on to it in many
/// ways, refits each with all constants and exponents free, and tidies the best.
class Refiner {
 public:
  Refiner(const Problem& problem, Random& random, Meter& meter);

  void begin(const Expression& formula, Noise noise);
  /// Tries one graft. At the end of a generation that gained, returns the new formula.
  std::optional<Tidied> step();
  [[nodiscard]] bool is_over() const { return grafts_left_ == 0; }

  void persist(Archive& archive);

 private:
  struct Tools {
    Tools(const Problem& problem, std::size_t rows, Random& random, Meter& meter);
    ConstantFitter fitter;
    Tidier tidier;
    Grafter grafter;
  };

  Tools& tools() { return on_many_rows_ ? *many_rows_ : few_rows_; }
  void begin_generation(const Expression& formula, double score_to_beat);
  [[nodiscard]] double score(const Fit& fit) const;

  const Language& language_;
  Random& random_;
  Tools few_rows_;
  std::optional<Tools> many_rows_;

  Expression parent_;
  Noise noise_ = Noise::additive;
  bool on_many_rows_ = false;
  double parsimony_ = 1;
  double parent_score_ = 0;
  Expression best_;
  double best_score_ = 0;
  int grafts_left_ = 0;
};

}  // namespace lawsmith::projection
