#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "definition/routine.hpp"
#include "lawsmith/language.hpp"

namespace lawsmith {

/// One bit for each argument of an operator.
using ArgumentSet = std::uint32_t;

/// The memory of one call of a Program. It grows to fit.
struct Frame {
  const Program* program = nullptr;  ///< The one that it is laid out for.
  Scratch memory;
  std::size_t capacity = 0;
  std::size_t rows = 0;
  std::size_t stride = 0;
  std::vector<Operand> values;        ///< By register.
  std::vector<const void*> adjoints;  ///< By register.
};

/// A definition as a list of kernel calls, for one precision. What it repeats is computed once.
/// Its registers are the arguments, then the constants, then one for each call.
class Program {
 public:
  /// `body` has only primitives, and ends in an operation. The language may die first.
  Program(ExpressionView body, std::size_t arity, const Language& language, bool single);
  Program(const Program&) = delete;

  /// Writes `count` results, as a kernel does. With `keep`, the frame holds each call's values, so
  /// that `differentiate` can follow for `rows` rows; `count` is less if all is constant.
  void run(Frame& frame, const Operand* arguments, void* result, std::size_t count,
           std::size_t rows, bool keep) const;
  /// `factor` times the derivative by each argument that is needed. It lasts as the frame does.
  std::span<const void* const> differentiate(Frame& frame, const void* factor,
                                             ArgumentSet needed) const;
  /// The same for one argument, with no `run` before it.
  const void* differentiate_anew(Frame& frame, const Operand* arguments, Operand factor,
                                 std::size_t which, std::size_t rows) const;
  [[nodiscard]] std::size_t arity() const { return arity_; }
  [[nodiscard]] std::size_t value_size() const { return value_size_; }

 private:
  struct Call {
    Routine routine;
    std::uint16_t arity;
    std::array<std::uint16_t, 2> column;  ///< For its values: a shared one, and one to keep.
    std::array<std::uint16_t, max_arity> from;
    ArgumentSet adds = 0;  ///< The arguments whose derivative already has a part.
  };

  void place_constants(std::span<const Constant> constants, bool single);
  void assign_columns();
  void mark_sums();
  /// Copies the call's arguments to `operands`, and returns the mask of its result.
  static std::size_t gather(const Call& call, const Operand* values, Operand* operands);
  void fit(Frame& frame, std::size_t rows) const;

  std::size_t arity_;
  std::size_t value_size_;
  std::size_t constant_rows_;
  std::size_t constant_bytes_;
  std::size_t first_call_ = 0;  ///< A register.
  std::size_t columns_ = 2;     ///< The most that a frame needs, with one of zeros and a factor.
  std::vector<Operator> used_;
  std::vector<Call> calls_;
  std::vector<ArgumentSet> depends_on_;  ///< By register.
  Routine sum_{};
  Column<std::byte> constants_;
};

/// A defined operator's record, with its kernels. Throws InputError if its definition is faulty.
Operator compiled(OperatorId id, const Language& language);

}  // namespace lawsmith
