#include <algorithm>
#include <cmath>

#include "design.hpp"
#include "lawsmith/minimizer.hpp"

namespace lawsmith::projection {
namespace {

/// A column of the linear fit: `coefficient * base`, or `coefficient * ln|base|`.
struct Term {
  Expression base;
  bool logarithm = false;
  double coefficient = 0;
  bool ever_positive = false;
  bool ever_negative = false;
  bool negative_in_telling_row = false;
};

Term term_of(Expression base, bool logarithm, const double* values, const Design& design) {
  const std::span<const double> rows(values, design.sample.rows);
  return {std::move(base),
          logarithm,
          0,
          std::ranges::any_of(rows, [](double value) { return value > 0; }),
          std::ranges::any_of(rows, [](double value) { return value < 0; }),
          values[design.telling_row] < 0};
}

std::vector<double> least_squares(std::span<const double* const> columns,
                                  const Column<double>& target) {
  const std::size_t n = columns.size();
  std::vector<double> gram(n * n);
  dense::add_gram(columns, target.size(), gram.data());
  std::vector<double> solution(n);
  std::vector<double> step(n);
  Column<double> residual = target;
  // The second pass wins back the digits that the normal equations lose.
  for (int pass = 0; pass < 2; ++pass) {
    std::vector<double> matrix = gram;
    dense::dots(columns, residual.data(), target.size(), step.data());
    solve_symmetric(matrix, step);
    for (std::size_t i = 0; i < n; ++i) {
      solution[i] += step[i];
      step[i] = -step[i];
    }
    dense::add_combination(columns, step.data(), residual.data(), target.size());
  }
  return solution;
}

Expression as_product(double constant, std::span<const Term> terms, const Design& design,
                      const Arithmetic& arithmetic) {
  double coefficient = design.sign * std::exp(constant);
  Expression product{free_number(0)};
  Expression exponent;
  for (const Term& term : terms) {
    if (!term.logarithm) {
      const Expression part = arithmetic.times(term.coefficient, term.base);
      exponent = exponent.empty() ? part : arithmetic.plus(exponent, part);
      continue;
    }
    // A base that changes sign, here or perhaps in other rows, can only take a whole power.
    const double whole = std::clamp(std::round(term.coefficient), -99.0, 99.0);
    if ((term.ever_positive && term.ever_negative) || std::abs(term.coefficient - whole) < 1e-7) {
      if (whole != 0)
        product = arithmetic.times(
            product, arithmetic.raised(term.base, exact_number(static_cast<int>(whole))));
      if (term.negative_in_telling_row && std::fmod(whole, 2) != 0) coefficient = -coefficient;
    } else {
      const Expression base = term.ever_negative ? arithmetic.negative(term.base) : term.base;
      product = arithmetic.times(product, arithmetic.raised(base, free_number(term.coefficient)));
    }
  }
  product[0] = free_number(coefficient);
  return exponent.empty()
             ? product
             : arithmetic.times(product, operation(arithmetic.exponential, {exponent}));
}

std::optional<Expression> as_sum(double constant, std::span<const Term> terms, const Design& design,
                                 const Arithmetic& arithmetic) {
  Expression sum{free_number(constant)};
  for (const Term& term : terms) {
    Expression part = term.base;
    if (term.logarithm) {
      if (term.ever_positive && term.ever_negative) return std::nullopt;
      part =
          operation(arithmetic.logarithm, {term.ever_negative ? arithmetic.negative(part) : part});
    }
    sum = arithmetic.plus(sum, arithmetic.times(term.coefficient, part));
  }
  Expression law;
  splice(design.form.inverse, 0, sum, law);
  return design.sign < 0 ? arithmetic.negative(law) : law;
}

}  // namespace

std::optional<Expression> assemble(std::span<const Piece> pieces, const Design& design,
                                   PieceEvaluator& evaluator, const Language& language) {
  const Arithmetic arithmetic(language);
  std::vector<Term> terms;
  for (const std::uint32_t input : design.free_inputs) {
    terms.push_back(term_of({variable(input)}, design.form.free == FreeColumns::logarithms,
                            design.sample.input(input), design));
  }
  std::vector<Column<double>> storage = design.free_columns;
  for (const Piece& piece : pieces) {
    const double* values = evaluator.values(piece.nodes);
    terms.push_back(term_of(to_formula(piece.nodes, arithmetic), piece.logarithm, values, design));
    double* column = storage.emplace_back(design.weight).data();
    if (piece.logarithm) dense::scale(column, 0.5, column, design.weight.size());
    dense::multiply(piece.logarithm ? evaluator.log_of_square(values) : values, column, column,
                    design.weight.size());
  }

  storage.insert(storage.end(), design.refitting.begin(), design.refitting.end());
  std::vector<const double*> columns(storage.size());
  std::ranges::transform(storage, columns.begin(),
                         [](const Column<double>& column) { return column.data(); });
  const std::vector<double> coefficients = least_squares(columns, design.target);
  if (!std::ranges::all_of(coefficients, [](double value) { return std::isfinite(value); }))
    return std::nullopt;
  for (std::size_t i = 0; i < terms.size(); ++i) terms[i].coefficient = coefficients[i + 1];

  auto law = design.form.is_product() ? as_product(coefficients[0], terms, design, arithmetic)
                                      : as_sum(coefficients[0], terms, design, arithmetic);
  if (law && design.groups) return design.groups->restore(*law, design.offset);
  return law;
}

}  // namespace lawsmith::projection
