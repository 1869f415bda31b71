#pragma once

#include "lawsmith/evaluator.hpp"
#include "lawsmith/meter.hpp"

namespace lawsmith {

/// A pass over more rows takes long enough to be given up when the time runs out.
inline constexpr std::size_t rows_always_finished = 16 * block_rows;

inline bool must_abandon(Block block, const Meter& meter) {
  return block.first >= rows_always_finished && meter.time_is_up != nullptr && *meter.time_is_up;
}

}  // namespace lawsmith
