#pragma once

#include <cstddef>
#include <vector>

#include "lawsmith/column.hpp"

namespace lawsmith {

/// One argument of a kernel. Row `i` is at `data[i & mask]`: a column has a mask of all ones, and a
/// constant has a mask of 0 and fills one 64-byte vector, so one loop serves both without a branch.
struct Operand {
  const void* data;
  std::size_t mask;
};

/// Computes `rows` results, a multiple of `row_multiple`. All pointers are 64-byte aligned, and
/// `result` may be the same memory as an argument. Outside the operator's domain the result is
/// NaN. Any thread may call it at any time; `context` is Operator::context.
using Kernel = void (*)(const Operand* arguments, void* result, std::size_t rows,
                        const void* context);

/// An operator's kernels for one element type, already chosen for `instruction_set()`.
struct Kernels {
  Kernel value = nullptr;
  /// One for each argument. It gets the operator's arguments, then the operator's value, then a
  /// factor, and computes the factor times the partial derivative.
  std::vector<Kernel> partials;
};

}  // namespace lawsmith
