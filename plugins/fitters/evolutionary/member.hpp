#pragma once

#include <cstdint>

#include "lawsmith/archive.hpp"
#include "lawsmith/objective.hpp"

namespace lawsmith::evolutionary {

/// How a formula did on its island's sample of rows.
struct Grade {
  double level = invalid_loss;  ///< The `loss_level`.
  double penalty = 0;           ///< For its size.
  double scale = 1;
  double offset = 0;
  int complexity = 0;           ///< With the scale and the offset, if it has them.
  std::uint16_t constants = 0;  ///< Free ones.
  bool scaled = false;          ///< It stands for `scale*formula + offset`.
  bool fitted = false;

  [[nodiscard]] bool is_valid() const { return level < invalid_loss; }

  void persist(Archive& archive) {
    archive(level, penalty, scale, offset, complexity, constants, scaled, fitted);
  }
};

struct Member {
  Expression formula;
  Grade grade;

  void persist(Archive& archive) { archive(formula, grade); }
};

}  // namespace lawsmith::evolutionary
