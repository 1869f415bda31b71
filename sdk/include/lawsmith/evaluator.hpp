#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "lawsmith/column.hpp"
#include "lawsmith/language.hpp"

namespace lawsmith {

/// The most rows that one call of the Evaluator takes: its scratch then stays in the L1 cache.
inline constexpr std::size_t block_rows = 1024;

/// Some rows of a table. `first` is a multiple of `row_multiple`, and `count` at most `block_rows`.
struct Block {
  std::size_t first = 0;
  std::size_t count = 0;
};

/// Calls `visit(Block)` for each block of a table, until it returns false.
template <class Visit>
bool for_each_block(std::size_t rows, Visit&& visit) {
  for (std::size_t first = 0; first < rows; first += block_rows) {
    if (!visit(Block{first, rows - first < block_rows ? rows - first : block_rows})) return false;
  }
  return true;
}

/// Which nodes to differentiate by.
enum class By : std::uint8_t {
  free_constants,
  all_nodes,  ///< How the result responds to a change in each subtree's value.
};

/// One thread's workspace for evaluating formulas; it allocates only when a formula is the largest
/// so far. `T` is `double`, `float` for screening, or `std::byte` for a value type that is not
/// real. Each result is aligned, holds `padded(block.count)` values, and lasts until the next call
/// of `values` or `record`. It may point into the inputs.
template <class T>
class Evaluator {
 public:
  explicit Evaluator(const Language& language);
  Evaluator(Evaluator&&) noexcept;
  ~Evaluator();

  const T* values(ExpressionView formula, Inputs inputs, Block block);

  /// Like `values`, and keeps every node's values for `derivatives` and `recorded`.
  const T* record(ExpressionView formula, Inputs inputs, Block block);
  /// The values of one node of the recorded formula.
  [[nodiscard]] Operand recorded(std::size_t node) const;
  /// Exact derivatives of the recorded formula, which must still be alive: one column for each
  /// chosen node, in order. Each row is multiplied by `factor`'s (padded, starting at the block's
  /// first row), or by 1 if that is null. Columns may share memory with each other and `factor`.
  std::span<const T* const> derivatives(By by, const T* factor = nullptr);

 private:
  struct Workspace;
  std::unique_ptr<Workspace> workspace_;
};

/// A real formula's value on every row, in double precision.
std::vector<double> evaluate(ExpressionView formula, const Language& language, Inputs inputs,
                             std::size_t rows);

}  // namespace lawsmith
