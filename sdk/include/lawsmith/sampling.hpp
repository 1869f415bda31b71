// Picking rows from all over a table. A fixed stride could fall in step with a grid of inputs.
#pragma once

#include <algorithm>
#include <vector>

#include "lawsmith/random.hpp"

namespace lawsmith {

/// Cuts the numbers below `count` into equal stretches, and draws from one of them.
inline std::size_t draw_in_stretch(std::size_t count, std::size_t stretches, std::size_t which,
                                   Random& random) {
  const std::size_t first = which * count / stretches;
  return first + random.below((which + 1) * count / stretches - first);
}

/// At most `most` of the numbers below `count`, rising: one from each of as many equal stretches.
inline std::vector<std::size_t> stratified_sample(std::size_t count, std::size_t most,
                                                  Random random) {
  std::vector<std::size_t> picked(std::min(count, most));
  for (std::size_t i = 0; i < picked.size(); ++i)
    picked[i] = draw_in_stretch(count, picked.size(), i, random);
  return picked;
}

}  // namespace lawsmith
