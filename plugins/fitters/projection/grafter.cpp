#include "grafter.hpp"

#include <algorithm>
#include <cmath>

#include "lawsmith/description.hpp"
#include "lawsmith/minimizer.hpp"
#include "site.hpp"

namespace lawsmith::projection {

Grafter::Grafter(const Regression& regression, ConstantFitter& fitter, Random& random, Meter& meter)
    : regression_(regression),
      language_(regression.language()),
      arithmetic_(language_),
      fitter_(fitter),
      random_(random),
      meter_(meter),
      evaluator_(language_, meter),
      mutator_(regression.language(), evaluator_, random),
      projector_(meter) {
  evaluator_.use_rows(fitter.sample().inputs, fitter.sample().rows);
  for (std::uint32_t column = 0; column < language_.variables().size(); ++column) {
    if (!regression.input_summary(column).is_constant()) palette_.columns.push_back(column);
    summaries_.push_back(regression.input_summary(column));
  }
  mutator_.use(palette_, summaries_);
  for (OperatorId id = 0; language_.allows(id); ++id) {
    const Operator& record = language_[id];
    const bool bends = record.role == Role::none || record.role == Role::exponential ||
                       record.role == Role::logarithm;
    if (record.arity == 1 && bends)
      functions_.insert(functions_.end(), record.role == Role::none ? 1 : 3, id);
  }
}

std::size_t Grafter::pick_site(ExpressionView formula, bool whole_terms) {
  for (int attempt = 0; attempt < 30; ++attempt) {
    const std::size_t node = random_.below(formula.size());
    const Role above = role_above(formula, node, language_);
    const bool is_exponent =
        formula[node].is_constant() && use_of(formula, node, language_) == Use::exponent;
    const bool is_term =
        !multiplies(above) &&
        !((above == Role::power || above == Role::fixed_power) && formula[node].is_variable());
    if (is_exponent ? random_.chance(0.1) : is_term || !whole_terms) return node;
  }
  return formula.size() - 1;
}

Grafter::Scion Grafter::search(ExpressionView formula, Linearization& linear, bool logarithms) {
  projector_.aim(linear.constants, linear.residuals.data(), weight_.data(), linear.rows);
  const bool only_monomials = random_.chance(0.6);
  palette_.constants = random_.chance(0.3) ? 0 : 0.6;
  const Expression donor = to_piece(formula, language_);
  constexpr double parsimony = 0.04;
  const int trials = 8 << random_.below(4);

  Scion best;
  double best_score = invalid_loss;
  Piece trial;
  for (int count = 0; count < trials; ++count) {
    meter_.count(1, 150);
    bool made = true;
    if (best.piece.nodes.empty() || 3 * count < trials) {
      trial.nodes.assign(1, mutator_.random_monomial().leaf());
      made = only_monomials || mutator_.fresh(trial.nodes, donor);
      trial.logarithm = logarithms && random_.chance(only_monomials ? 0.15 : 0.5);
    } else {
      trial = best.piece;
      made = only_monomials ? mutator_.step_monomial(trial.nodes)
                            : mutator_.mutate(trial.nodes, donor);
    }
    if (!made) continue;
    const double* values = evaluator_.values(trial.nodes);
    const double squares =
        projector_.with(trial.logarithm ? evaluator_.log_of_square(values) : values);
    const double score = std::log(squares) + parsimony * piece_size(trial.nodes, language_);
    if (!(score < best_score)) continue;
    best_score = score;
    // The residuals are prediction minus target, so the correction is the opposite.
    best = {trial, -projector_.coefficient() * (trial.logarithm ? 2 : 1), squares};
  }
  return best;
}

Expression Grafter::logarithm_base(const Scion& scion) {
  const Expression base = to_formula(scion.piece.nodes, arithmetic_);
  return evaluator_.glimpse(scion.piece.nodes)[0] < 0 ? arithmetic_.negative(base) : base;
}

Expression Grafter::with_addend(ExpressionView site, const Scion& scion) {
  const Expression part =
      scion.piece.logarithm
          ? operation(arithmetic_.logarithm, {logarithm_base(scion)})
          : loosened(to_formula(scion.piece.nodes, arithmetic_), random_.chance(0.6), regression_);
  return arithmetic_.plus(site, arithmetic_.times(0.2 * scion.coefficient, part));
}

Expression Grafter::with_factor(ExpressionView site, const Scion& scion) {
  if (scion.piece.logarithm) {
    return arithmetic_.times(
        site, arithmetic_.raised(logarithm_base(scion),
                                 free_number(std::clamp(0.3 * scion.coefficient, -1.0, 1.0))));
  }
  // Each of these factors starts as 1 + c*g. They part ways further on, which only a fit can tell.
  const std::span<const double> values(evaluator_.values(scion.piece.nodes), fitter_.sample().rows);
  const double largest =
      std::abs(std::ranges::max(values, {}, [](double value) { return std::abs(value); }));
  const Expression part =
      loosened(to_formula(scion.piece.nodes, arithmetic_), random_.chance(0.6), regression_);
  const auto one_plus = [&](double sign) {
    const double c = sign * scion.coefficient;
    const bool nears_zero =
        std::ranges::any_of(values, [&](double value) { return c * value < 0; });
    const double most = (nears_zero ? 0.6 : 4) / largest;
    return arithmetic_.plus(Expression{exact_number(1)},
                            arithmetic_.times(std::clamp(c, -most, most), part));
  };
  const double draw = random_.uniform();
  if (draw < 0.25) return arithmetic_.times(site, one_plus(1));
  if (draw < 0.55) return operation(arithmetic_.quotient, {site, one_plus(-1)});
  if (draw < 0.8 && language_.allows(arithmetic_.exponential)) {
    const double c = std::clamp(scion.coefficient, -1 / largest, 1 / largest);
    return arithmetic_.times(site,
                             operation(arithmetic_.exponential, {arithmetic_.times(c, part)}));
  }
  const double sign = random_.chance(0.5) ? 1 : -1;
  return arithmetic_.times(site, arithmetic_.raised(one_plus(sign), free_number(sign)));
}

// a*f(c*site + d) + b, with a and b such that it is as near to the site as it can be.
Expression Grafter::bent(ExpressionView site, const double* values, const double* sensitivity) {
  const std::size_t rows = fitter_.sample().rows;
  const double size = std::abs(values[random_.below(rows)]);
  const double c = (random_.chance(0.5) ? 1 : -1) * std::exp2(random_.uniform(-2, 0.5)) / size;
  Expression inner = arithmetic_.times(c, site);
  const bool is_power = functions_.empty() || random_.chance(0.3);
  const OperatorId id = is_power ? arithmetic_.power : random_.pick(functions_);
  if (is_power || language_[id].role == Role::logarithm) {
    inner = random_.chance(0.3) ? Expression(site.begin(), site.end())
                                : arithmetic_.plus(Expression{exact_number(1)}, inner);
  }
  const Expression curve =
      is_power
          ? arithmetic_.raised(inner, free_number(random_.pick(std::array{-1.0, -0.5, 0.5, 2.0})))
          : operation(id, {inner});

  const std::vector<double> bent_values = evaluate(curve, language_, fitter_.sample().inputs, rows);
  meter_.count(1, 3000);
  const bool has_offset = random_.chance(0.6);
  std::array<double, 4> matrix{};
  std::array<double, 2> line{};
  for (std::size_t row = 0; row < rows; ++row) {
    const std::array<double, 2> columns = {sensitivity[row] * bent_values[row],
                                           has_offset ? sensitivity[row] : 0};
    for (std::size_t i = 0; i < 4; ++i) matrix[i] += columns[i / 2] * columns[i % 2];
    for (std::size_t i = 0; i < 2; ++i) line[i] += columns[i] * sensitivity[row] * values[row];
  }
  solve_symmetric(matrix, line);
  const Expression scaled = arithmetic_.times(line[0], curve);
  return has_offset ? arithmetic_.plus(scaled, Expression{free_number(line[1])}) : scaled;
}

std::optional<Expression> Grafter::graft(const Expression& parent, Noise noise) {
  Expression start = parent;
  if (parent.size() > 5 && random_.chance(0.25)) {
    // Make room first: a part that only imitates the truth stands in its way.
    const std::size_t root = random_.below(parent.size() - 1);
    const Role above = role_above(parent, root, language_);
    const bool adds = above == Role::sum || above == Role::difference;
    const std::vector<double> values =
        evaluate(subtree(parent, root), language_, fitter_.sample().inputs, 1);
    splice(parent, root,
           Expression{free_number(adds && random_.chance(0.5) ? 0.01 * values[0] : values[0])},
           start);
  }
  start = loosened(start, random_.chance(0.7), regression_);
  if (!multiplies(language_.role(start.back())) || !start.front().is_free())
    start = arithmetic_.times(1.0, start);
  const auto fit = fitter_.fit(std::move(start), noise, {.steps = 3, .tolerance = 1e-2});
  if (!fit) return std::nullopt;
  const ExpressionView formula = fit->formula;
  Linearization& linear = fitter_.linearize(*fit);

  const double draw = random_.uniform();
  const bool as_factor = draw < 0.5;
  const std::size_t root = pick_site(formula, as_factor || random_.chance(0.6));
  const ExpressionView site = subtree(formula, root);
  Expression replacement;
  if (draw > 0.85) {
    replacement = bent(site, linear.value(root), linear.sensitivity(root));
  } else if (draw > 0.77) {
    replacement = arithmetic_.plus(
        site, Expression{free_number(0.05 * linear.value(root)[0] * random_.normal())});
  } else {
    weight_.assign(linear.sensitivity(root), linear.sensitivity(root) + linear.rows);
    if (as_factor) dense::multiply(weight_.data(), linear.value(root), weight_.data(), linear.rows);
    const Scion scion =
        search(formula, linear, as_factor || language_.allows(arithmetic_.logarithm));
    if (scion.piece.nodes.empty()) return std::nullopt;
    replacement = as_factor ? with_factor(site, scion) : with_addend(site, scion);
  }
  Expression child;
  splice(formula, root, replacement, child);
  return child;
}

}  // namespace lawsmith::projection
