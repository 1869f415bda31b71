#include "piece_evaluator.hpp"

#include <algorithm>

#include "lawsmith/dense.hpp"
#include "lawsmith/work.hpp"

namespace lawsmith::projection {
namespace {

constexpr std::size_t exponents = 2 * Monomial::most_halves + 1;
constexpr std::size_t every_row = ~std::size_t{0};

}  // namespace

PieceEvaluator::PieceEvaluator(const Language& language, Meter& meter)
    : language_(language),
      meter_(meter),
      arithmetic_(language),
      evaluator_(language),
      powers_(language.variables().size() * exponents) {}

void PieceEvaluator::use_rows(Inputs inputs, std::size_t rows) {
  inputs_ = inputs;
  rows_ = rows;
  for (const std::size_t index : powers_in_use_) powers_[index] = Column<double>();
  powers_in_use_.clear();
  products_.clear();
  scratch_.resize(padded(rows));
}

const double* PieceEvaluator::power(std::size_t column, int halves) {
  const std::size_t index =
      column * exponents + static_cast<std::size_t>(halves + Monomial::most_halves);
  Column<double>& values = powers_[index];
  if (values.empty()) {
    // Not counted as work, since a restored task has to fill the table again.
    const Expression formula =
        arithmetic_.raised(Expression{variable(column)}, exact_number(halves, 2));
    const double* computed = evaluator_.values(formula, inputs_, {0, rows_});
    values.assign(computed, computed + padded(rows_));
    powers_in_use_.push_back(index);
  }
  return values.data();
}

void PieceEvaluator::bind(ExpressionView nodes, std::size_t rows) {
  bound_.assign(nodes.begin(), nodes.end());
  leaves_.clear();
  double passes = 0;
  for (Node& node : bound_) {
    if (!node.is_variable()) continue;
    const Monomial monomial = Monomial::of(node);
    node.index = static_cast<std::uint32_t>(leaves_.size());
    if (products_.size() == leaves_.size()) products_.emplace_back(padded(rows_));
    double* product = products_[leaves_.size()].data();
    const double* so_far = power(monomial.columns[0], monomial.halves[0]);
    for (std::size_t i = 1; i < monomial.count; ++i, so_far = product) {
      dense::multiply(so_far, power(monomial.columns[i], monomial.halves[i]), product,
                      padded(rows));
    }
    leaves_.push_back(so_far);
    passes += monomial.count;
  }
  meter_.count(0,
               passes * pass_work<double>(rows) + evaluation_work<double>(nodes, language_, rows));
}

const double* PieceEvaluator::values(ExpressionView nodes) {
  bind(nodes, rows_);
  return evaluator_.values(bound_, leaves_, {0, rows_});
}

const double* PieceEvaluator::glimpse(ExpressionView nodes) {
  const std::size_t rows = std::min(rows_, row_multiple);
  bind(nodes, rows);
  return evaluator_.values(bound_, leaves_, {0, rows});
}

const double* PieceEvaluator::log_of_square(const double* values) {
  meter_.count(0, passes_for(Role::logarithm) * pass_work<double>(rows_));
  dense::multiply(values, values, scratch_.data(), padded(rows_));
  const Operator& logarithm = language_[arithmetic_.logarithm];
  const Operand squares{scratch_.data(), every_row};
  logarithm.precise.value(&squares, scratch_.data(), padded(rows_), logarithm.context.get());
  return scratch_.data();
}

void PieceEvaluator::expand(const Piece& piece, const double* weight, double* columns) {
  const std::size_t rows = padded(rows_);
  bind(piece.nodes, rows_);
  const double* value = evaluator_.record(bound_, leaves_, {0, rows_});
  dense::multiply(piece.logarithm ? log_of_square(value) : value, weight, columns, rows);
  if (count_free_constants(piece.nodes) == 0) return;

  meter_.count(0, 1.5 * evaluation_work<double>(piece.nodes, language_, rows_) +
                      4 * pass_work<double>(rows_));
  if (piece.logarithm) {
    const Operator& quotient = language_[arithmetic_.quotient];
    const std::array<Operand, 2> operands{{{weight, every_row}, {value, every_row}}};
    quotient.precise.value(operands.data(), scratch_.data(), rows, quotient.context.get());
    dense::scale(scratch_.data(), 2.0, scratch_.data(), rows);
    weight = scratch_.data();
  }
  for (const double* derivative : evaluator_.derivatives(By::free_constants, weight)) {
    std::copy_n(derivative, rows, columns += rows);
  }
}

}  // namespace lawsmith::projection
