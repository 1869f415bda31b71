#pragma once

#include <span>
#include <vector>

#include "lawsmith/regression.hpp"
#include "lawsmith/variation.hpp"
#include "piece_evaluator.hpp"

namespace lawsmith::projection {

/// The ways in which a new piece begins.
enum class Start : std::uint8_t {
  plain,
  borrowed,
  beside_one,
  two_terms,
  opened,
  with_function,
  pair,
  any
};

/// What the pieces of one search are made from.
struct Palette {
  std::vector<std::uint32_t> columns;
  /// How often a new part comes with a free constant, started from the data's scale.
  double constants = 0;

  /// If one kind of piece is favoured, the usual ones cannot crowd it out before it has paid.
  Start favourite = Start::any;

  void persist(Archive& archive) { archive(columns, constants, favourite); }
};

/// Makes and changes pieces: the SDK's tree edits, and those that know of monomials and of scale.
class PieceMutator {
 public:
  PieceMutator(const Language& language, PieceEvaluator& evaluator, Random& random);
  PieceMutator(const PieceMutator&) = delete;
  PieceMutator& operator=(const PieceMutator&) = delete;

  /// The palette must have a column. It and the inputs' summaries must outlive their use.
  void use(const Palette& palette, std::span<const ColumnSummary> summaries) {
    palette_ = &palette;
    summaries_ = summaries;
  }

  /// These return false if they give no usable piece. `donor` is any piece to borrow from.
  bool fresh(Expression& nodes, ExpressionView donor);
  bool mutate(Expression& nodes, ExpressionView donor);

  Monomial random_monomial();
  /// Moves one or two exponents of one monomial by a step.
  bool step_monomial(Expression& nodes);

 private:
  bool edit(Expression& nodes, ExpressionView donor);
  bool rename_inputs(Expression& nodes);
  Node random_leaf();
  int random_halves(std::size_t column);
  std::optional<std::size_t> random_monomial_leaf(ExpressionView nodes);
  [[nodiscard]] double typical(const Monomial& monomial) const;
  double typical(ExpressionView nodes);

  // Each of these rewrites `part_`, a subtree.
  bool wrap_in_function();
  bool add_to_one();
  bool add_monomial();
  bool multiply_by_function();
  bool scale_by_constant();
  bool raise_to_real_power();
  bool open_up_a_factor();
  void scale_to(double size);
  void join(OperatorId id) { push_operation(part_, id, 2); }
  OperatorId plus_or_minus();
  bool wants_constant() { return random_.chance(palette_->constants); }

  const Language& language_;
  Arithmetic arithmetic_;
  PieceEvaluator& evaluator_;
  Random& random_;
  Variation variation_;
  const Palette* palette_ = nullptr;
  std::span<const ColumnSummary> summaries_;
  std::vector<OperatorId> functions_;  // Allowed, of one argument, each as often as it is likely.
  bool can_divide_;
  bool can_take_roots_;
  Expression part_;
  Expression spare_;
};

}  // namespace lawsmith::projection
