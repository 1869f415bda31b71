#pragma once

#include <limits>
#include <vector>

#include "lawsmith/front.hpp"

namespace lawsmith::test {

inline Finding finding(int complexity, double loss,
                       double description = std::numeric_limits<double>::infinity()) {
  return {.complexity = complexity, .quality = {.loss = loss, .description = description}};
}

inline Front front_of(const std::vector<Finding>& findings) {
  Front front;
  for (const Finding& offered : findings) front.offer(offered);
  return front;
}

}  // namespace lawsmith::test
