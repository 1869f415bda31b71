#pragma once

#include <cstdint>

#include "lawsmith/archive.hpp"
#include "lawsmith/objective.hpp"

namespace lawsmith::evolutionary {

/// How a formula did on its island's sample of rows.
struct Grade {
  double level = invalid_loss;  ///< The `loss_level`.
  double cost = invalid_loss;   ///< The level, plus parsimony.
  double scale = 1;
  double offset = 0;
  int complexity = 0;   ///< With the scale and the offset, if it has them.
  bool scaled = false;  ///< It stands for `scale*formula + offset`.
  bool fitted = false;

  [[nodiscard]] bool is_valid() const { return cost < invalid_loss; }
};

struct Member {
  Expression formula;
  Grade grade;

  void persist(Archive& archive) { archive(formula, grade); }
};

}  // namespace lawsmith::evolutionary
