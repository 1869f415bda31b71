#include "samples.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <sstream>

#include "lawsmith/evaluator.hpp"
#include "support/bundled.hpp"

namespace lawsmith::test {
namespace {

constexpr std::size_t rows = row_multiple;

Node random_leaf(const Language& language, Random& random) {
  const auto small = static_cast<std::int64_t>(random.below(8)) - 3;
  const auto below = static_cast<std::int64_t>(random.below(4)) + 1;
  switch (random.below(12)) {
    case 0:
      return exact_number(small);
    case 1:
      return exact_number(small, below);
    case 2:
      return exact_number(small, below, true);
    case 3:
      return free_number(static_cast<double>(small) / 2);
    case 4:
      return free_number(random.uniform(-3, 3));
    default:
      return variable(random.below(language.variables().size()));
  }
}

OperatorId random_operator(std::span<const Operator> operators, Random& random) {
  std::size_t id = random.below(operators.size());
  // Most rewrites concern the operators that have a role.
  for (int retry = 0; retry < 2 && operators[id].role == Role::none; ++retry) {
    id = random.below(operators.size());
  }
  return static_cast<OperatorId>(id);
}

void grow(Expression& nodes, const Language& language, std::span<const Operator> operators,
          std::size_t size, Random& random) {
  if (!nodes.empty() && random.chance(0.25)) {
    const ExpressionView earlier = subtree(nodes, random.below(nodes.size()));
    if (earlier.size() <= size + 1 && 2 * earlier.size() >= size) {
      return append(nodes, Expression(earlier.begin(), earlier.end()));
    }
  }
  if (size <= 1) return nodes.push_back(random_leaf(language, random));
  const OperatorId id = random_operator(operators, random);
  std::size_t left = size - 1;
  for (std::size_t to_come = operators[id].arity; to_come > 0; --to_come) {
    const bool short_exponent = operators[id].role == Role::power && random.chance(0.7);
    const std::size_t share = to_come == 1 || short_exponent ? left : random.below(left + 1);
    grow(nodes, language, operators, share, random);
    left -= share;
  }
  push_operation(nodes, id, operators[id].arity);
}

double random_input(Sign sign, Random& random) {
  const double size =
      random.chance(0.2) ? static_cast<double>(random.below(3)) : random.uniform(0.1, 3);
  if (sign == Sign::any) return random.chance(0.4) ? 0 - size : size;
  return sign == Sign::positive && size == 0 ? 0.5 : size;
}

/// Whether a node is defined only by the luck of rounding: 0/(x + y - x - y), or (-2)^sin(x) at 0.
bool is_fragile(ExpressionView formula, std::size_t node, const Language& language,
                const Column<double>& values, std::size_t row) {
  const Role role = language.role(formula[node]);
  if (role == Role::quotient) return std::abs(values[(node - 1) * rows + row]) < 1e-10;
  return role == Role::power && formula[node - 1].is_operation() &&
         values[argument(formula, node, 0) * rows + row] < 1e-10;
}

}  // namespace

std::size_t formula_cases() {
  const char* asked = std::getenv("LAWSMITH_FORMULA_CASES");
  return asked != nullptr ? std::stoul(asked) : 3000;
}

const std::vector<std::vector<std::string>>& operator_sets() {
  static const auto sets = [] {
    std::vector<std::vector<std::string>> all{
        {"add", "sub", "mul", "div", "pow", "neg", "square", "sqrt", "exp", "log", "sin", "cos"},
        {"add", "sub", "mul", "div", "pow", "neg", "sqrt", "abs"},
        {"add", "sub", "mul", "div"},
        {"add", "mul", "pow", "cos"},
        {"add", "mul", "inv", "square", "cube", "sqrt", "exp", "log"},
        {"sub", "div", "exp", "log", "sin", "abs", "max"},
        {}};
    for (const Operator& record : bundled_operators()) all.back().push_back(record.name);
    std::ranges::sort(all.back());
    return all;
  }();
  return sets;
}

Expression random_formula(const Language& language, std::span<const Operator> operators,
                          std::size_t size, Random& random) {
  Expression nodes;
  grow(nodes, language, operators, size, random);
  return nodes;
}

Reference::Reference(ExpressionView formula, const Language& language, std::span<const Sign> signs,
                     Random& random)
    : language_(language), inputs_(language.variables().size(), Column<double>(rows)) {
  for (std::size_t column = 0; column < inputs_.size(); ++column) {
    for (double& value : inputs_[column]) {
      value = random_input(signs.empty() ? Sign::any : signs[column], random);
    }
  }
  expected_ = values(formula, 0, random);
  for (std::size_t row = 0; row < rows; ++row) reliable_.push_back(row);
  for (int trial = 0; trial < 2; ++trial) {
    const Random pattern{random.bits()};
    for (const double error : {1e-12, -1e-12}) {
      const Column<double> shaken = values(formula, error, pattern);
      std::erase_if(reliable_, [&](std::size_t row) {
        return !(std::abs(shaken[row] - expected_[row]) <= 1e-9 * std::abs(expected_[row]));
      });
    }
  }
}

/// Gives each node that may have been rounded a random relative error of up to `error`. A row on
/// which a node is undefined or extreme comes out as NaN.
Column<double> Reference::values(ExpressionView formula, double error, Random random) const {
  Column<double> nodes(formula.size() * rows);
  Column<double> undefined(rows);
  for (std::size_t i = 0; i < formula.size(); ++i) {
    const Node& node = formula[i];
    double* own = &nodes[i * rows];
    if (node.is_operation()) {
      std::array<Operand, max_arity> operands{};
      for (std::size_t k = 0; k < node.arity; ++k) {
        operands[k] = {&nodes[argument(formula, i, k) * rows], ~std::size_t{0}};
      }
      const Operator& record = language_[node.index];
      record.precise.value(operands.data(), own, rows, record.context.get());
    } else if (node.is_variable()) {
      std::ranges::copy(inputs_[node.index], own);
    } else {
      std::fill_n(own, rows, node.number());
    }
    const bool rounded = node.is_operation() || (node.is_constant() && *own != std::trunc(*own));
    const double factor = rounded ? 1 + error * random.uniform(-1, 1) : 1;
    for (std::size_t row = 0; row < rows; ++row) {
      const double size = std::abs(own[row] *= factor);
      const bool underflowed = size == 0 ? language_.role(node) == Role::exponential : size < 1e-30;
      if (!(size < 1e10) || underflowed || is_fragile(formula, i, language_, nodes, row))
        undefined[row] = NAN;
    }
  }
  for (std::size_t row = 0; row < rows; ++row) undefined[row] += nodes[nodes.size() - rows + row];
  return undefined;
}

std::string Reference::disagreement(ExpressionView other) const {
  std::vector<const void*> columns;
  for (const Column<double>& column : inputs_) columns.push_back(column.data());
  const std::vector<double> found = evaluate(other, language_, columns, rows);
  for (const std::size_t row : reliable_) {
    if (std::abs(found[row] - expected_[row]) <= 1e-6 * (1 + std::abs(expected_[row]))) continue;
    std::ostringstream text;
    text << found[row] << " for " << expected_[row] << " at";
    for (const Column<double>& column : inputs_) text << ' ' << column[row];
    return text.str();
  }
  return {};
}

}  // namespace lawsmith::test
