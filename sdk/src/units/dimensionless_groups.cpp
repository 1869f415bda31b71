#include "lawsmith/dimensionless_groups.hpp"

#include <limits>
#include <numeric>

#include "units/echelon.hpp"

namespace lawsmith {
namespace {

constexpr int twelve = 12;
constexpr double largest_group_exponent = 12;

/// Lower for an input that is safer to divide by, or to take a root of.
int hazard(const ColumnSummary& summary) {
  return summary.has_zero ? 2 : summary.lowest < 0 ? 1 : 0;
}

}  // namespace

std::optional<DimensionlessGroups> DimensionlessGroups::choose(
    const UnitConsistency& rule, const Regression& regression,
    std::span<const std::uint32_t> columns, const Dimensions& wanted, Random random, int draws) {
  const Language& language = regression.language();
  for (const Role role : {Role::difference, Role::product, Role::power}) {
    if (!language.find(role)) return std::nullopt;
  }
  std::vector<std::uint32_t> order;
  for (std::uint32_t column = 0; column < language.variables().size(); ++column) {
    if (regression.input_summary(column).is_constant() || std::ranges::count(columns, column) > 0)
      order.push_back(column);
  }
  std::optional<DimensionlessGroups> best;
  for (int draw = 0; draw < draws; ++draw) {
    for (std::size_t i = 1; i < order.size(); ++i) std::swap(order[i], order[random.below(i + 1)]);
    std::ranges::stable_sort(
        order, {}, [&](std::uint32_t column) { return hazard(regression.input_summary(column)); });
    DimensionlessGroups groups(regression);
    if (groups.solve(rule, order, wanted) && (!best || groups.size() < best->size()))
      best = std::move(groups);
  }
  return best;
}

std::optional<DimensionlessGroups> DimensionlessGroups::simplest(const Problem& problem) {
  const auto* rule = problem.rule<UnitConsistency>();
  return rule == nullptr ? std::nullopt : simplest(*rule, *problem.objective.regression());
}

std::optional<DimensionlessGroups> DimensionlessGroups::simplest(const UnitConsistency& rule,
                                                                 const Regression& regression) {
  const auto& wanted = rule.target_dimensions();
  if (!wanted) return std::nullopt;
  std::vector<std::uint32_t> all(regression.language().variables().size());
  std::iota(all.begin(), all.end(), 0);
  constexpr int draws = 24;
  return choose(rule, regression, all, *wanted, {0}, draws);
}

/// The first inputs that are independent form a basis, and each other one is divided by its
/// dimensions in that basis. A row holds dimensions, and then the exponents of the basis.
bool DimensionlessGroups::solve(const UnitConsistency& rule, std::span<const std::uint32_t> order,
                                const Dimensions& wanted) {
  const std::size_t axes = wanted.size();
  units::Echelon echelon;
  echelon.reset(axes, 2 * axes + 1);
  std::vector<std::uint32_t> basis;
  const auto row_of = [&](Dimensions dimensions) {
    dimensions.resize(2 * axes + 1);
    dimensions[axes + basis.size()] = 1;
    return dimensions;
  };
  const auto append_basis = [&](const Dimensions& row, int sign, Product& product) {
    for (std::size_t i = 0; i < basis.size(); ++i) {
      const double twelfths = sign * twelve * row[axes + i];
      if (!units::is_negligible(std::remainder(twelfths, 1)) ||
          std::abs(row[axes + i]) > largest_group_exponent)
        return false;
      if (!units::is_negligible(twelfths))
        product.push_back({basis[i], static_cast<int>(std::lround(twelfths))});
    }
    return true;
  };

  for (const std::uint32_t column : order) {
    Dimensions row = row_of(rule.input_dimensions(column).value_or(Dimensions{}));
    if (echelon.add(row)) {
      basis.push_back(column);
      continue;
    }
    Product group{{column, twelve}};
    if (!append_basis(row, 1, group)) return false;
    int common = twelve;
    for (const Power& power : group) common = std::gcd(common, power.twelfths);
    for (Power& power : group) power.twelfths *= twelve / common;
    if (!is_defined(group)) return false;
    groups_.push_back(std::move(group));
  }
  Dimensions row = row_of(wanted);
  return !echelon.add(row) && append_basis(row, -1, carrier_) && is_defined(carrier_);
}

bool DimensionlessGroups::is_defined(const Product& product) const {
  return std::ranges::none_of(product, [&](const Power& power) {
    const ColumnSummary& input = regression_->input_summary(power.column);
    return (power.twelfths < 0 && input.has_zero) ||
           (power.twelfths % twelve != 0 && input.lowest < 0);
  });
}

int DimensionlessGroups::size() const {
  int size = 0;
  const auto add = [&](const Product& product) {
    for (const Power& power : product)
      size += std::abs(power.twelfths) + (power.twelfths % twelve == 0 ? 1 : 2) * twelve;
  };
  add(carrier_);
  std::ranges::for_each(groups_, add);
  return size;
}

std::vector<std::uint32_t> DimensionlessGroups::places() const {
  const auto varies = [&](const Power& power) {
    return !regression_->input_summary(power.column).is_constant();
  };
  std::vector<std::uint32_t> all;
  for (const Product& group : groups_) {
    if (std::ranges::any_of(group, varies)) all.push_back(group[0].column);
  }
  std::ranges::sort(all);
  return all;
}

const DimensionlessGroups::Product* DimensionlessGroups::group_at(std::size_t place) const {
  const auto found =
      std::ranges::find(groups_, place, [](const Product& group) { return group[0].column; });
  return found == groups_.end() ? nullptr : &*found;
}

ColumnSummary DimensionlessGroups::summary(std::size_t place) const {
  const Product* group = group_at(place);
  if (group == nullptr || group->size() == 1) return regression_->input_summary(place);
  using Limits = std::numeric_limits<double>;
  ColumnSummary whole{.lowest = Limits::denorm_min(), .highest = Limits::max()};
  for (const Power& power : *group) {
    const ColumnSummary& input = regression_->input_summary(power.column);
    whole.typical *= std::pow(input.typical, power.twelfths / double{twelve});
    whole.has_zero |= input.has_zero;
    if (input.has_zero) whole.lowest = std::min(whole.lowest, 0.0);
    if (input.lowest < 0 && power.twelfths % (2 * twelve) != 0) whole.lowest = Limits::lowest();
  }
  return whole;
}

Column<double> DimensionlessGroups::substitute(Sample<double>& sample) const {
  const auto values_of = [&](const Product& product) {
    Column<double> values(padded(sample.rows), 1);
    for (const Power& power : product) {
      const double* input = sample.input(power.column);
      for (std::size_t row = 0; row < values.size(); ++row)
        values[row] *= std::pow(input[row], power.twelfths / double{twelve});
    }
    return values;
  };
  // No product has the place of another as a factor, so the order does not matter.
  for (const Product& group : groups_) {
    if (group.size() > 1)
      sample.inputs[group[0].column] = sample.storage.emplace_back(values_of(group)).data();
  }
  return values_of(carrier_);
}

void DimensionlessGroups::write(const Product& product, Expression& formula) const {
  const Language& language = regression_->language();
  for (const Power& power : product) {
    formula.push_back(variable(power.column));
    if (power.twelfths != twelve) {
      formula.push_back(exact_number(power.twelfths, twelve));
      push_operation(formula, language.find(Role::power).value(), 2);
    }
    if (&power != product.data()) push_operation(formula, language.find(Role::product).value(), 2);
  }
}

Expression DimensionlessGroups::restore(ExpressionView f, double offset) const {
  const Language& language = regression_->language();
  Expression formula;
  for (const Node& node : f) {
    if (node.is_operation()) {
      push_operation(formula, node.index, node.arity);
    } else if (const Product* group = node.is_variable() ? group_at(node.index) : nullptr) {
      write(*group, formula);
    } else {
      formula.push_back(node);
    }
  }
  if (!carrier_.empty()) {
    write(carrier_, formula);
    push_operation(formula, language.find(Role::product).value(), 2);
  }
  if (offset != 0) {
    formula.push_back(free_number(offset));
    push_operation(formula, language.find(Role::difference).value(), 2);
  }
  return formula;
}

}  // namespace lawsmith
