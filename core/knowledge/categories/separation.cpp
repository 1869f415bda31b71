#include "knowledge/categories/separation.hpp"

#include <algorithm>
#include <cmath>

#include "lawsmith/description.hpp"

namespace lawsmith::core {
namespace {

std::size_t separate_before(ExpressionView formula, std::size_t node) {
  return static_cast<std::size_t>(std::ranges::count_if(formula.first(node), is_separate));
}

/// Descent alone finds the nearest frequency, which is seldom the right one.
void scan_if_periodic(CategoryFit& fit, std::size_t node, const Language& language,
                      CategoryFitter& fitter) {
  for (auto above = parent_of(fit.formula, node); above; above = parent_of(fit.formula, *above)) {
    if (language[fit.formula[*above].index].facts.period > 0 && fit.formula[node].number() != 0)
      return fitter.scan(fit, separate_before(fit.formula, node));
  }
}

/// A formula with one more separate constant, at `node`, and as yet the same values.
struct Opening {
  Expression formula;
  std::size_t node = 0;
  double promise = 0;
};

class Separation {
 public:
  Separation(const CategoryTable& table, const Problem& problem, CategoryFitter& fitter)
      : table_(table), problem_(problem), language_(problem.language), fitter_(fitter) {}

  std::optional<CategoryFit> of(ExpressionView formula) {
    // The given constants may suit one category far better than any that all could share.
    const CategoryFit given{unmarked(formula)};
    CategoryFit best = given;
    if (!fitter_.fit_all(best)) return std::nullopt;
    const bool may_differ = open_one(given, best);
    if (may_differ) complete(best);
    // One at a time, an inserted constant may stand in for two that are written, and a frequency
    // promises nothing until it is nearly right.
    const bool oscillates = std::ranges::any_of(formula, [&](const Node& node) {
      return node.is_operation() && language_[node.index].facts.period > 0;
    });
    if (auto other = may_differ || oscillates ? with_all_separate(given) : std::nullopt) {
      share_what_can_be(*other);
      complete(*other);
      if (length(*other) < length(best)) return other;
    }
    return best;
  }

 private:
  void complete(CategoryFit& best) {
    for (bool gained = true; gained;) gained = open_one(CategoryFit(best), best);
    share_what_can_be(best);
  }

  std::optional<CategoryFit> with_all_separate(CategoryFit fit) {
    if (count_free_constants(fit.formula) > most_separate_constants) return std::nullopt;
    for (std::size_t node = 0; node < fit.formula.size(); ++node) {
      if (!fit.formula[node].is_free() || !has_rows_for_one_more(fit)) continue;
      Opening opening{fit.formula, node};
      opening.formula[node] = separate_constant(fit.formula[node].number());
      if (!may_vary(opening)) continue;
      fit = opened(std::move(fit), opening);
      scan_if_periodic(fit, node, language_, fitter_);
    }
    if (fit.values.empty() || !fitter_.fit_all(fit)) return std::nullopt;
    return fit;
  }

  [[nodiscard]] double length(const CategoryFit& fit) const {
    return fit.data_length + fit.values_length + structure_length(fit.formula, language_);
  }

  bool keep_if_shorter(CategoryFit trial, CategoryFit& best) {
    if (!fitter_.fit_all(trial) || !(length(trial) < length(best))) return false;
    best = std::move(trial);
    return true;
  }

  /// Those of written constants come first, and then the outermost.
  [[nodiscard]] std::vector<Opening> openings(const Expression& formula) const {
    std::vector<Opening> all;
    for (std::size_t node = 0; node < formula.size(); ++node) {
      if (!formula[node].is_constant() || is_separate(formula[node])) continue;
      all.push_back({formula, node});
      all.back().formula[node] = separate_constant(formula[node].number());
    }
    const auto insert = [&](std::size_t root, ExpressionView operand, Role role, double value) {
      const auto id = language_.find_allowed(role);
      if (!id) return;
      const Expression constant{separate_constant(value)};
      const bool leads = role == Role::product;
      Opening& opening = all.emplace_back();
      splice(formula, root,
             leads ? operation(*id, {constant, operand}) : operation(*id, {operand, constant}),
             opening.formula);
      opening.node = root + 1 - formula[root].size + (leads ? 0 : operand.size());
    };
    for (std::size_t node = formula.size(); node-- > 0;) {
      if (formula[node].is_constant()) continue;
      const auto parent = parent_of(formula, node);
      const Role above = parent ? language_.role(formula[*parent]) : Role::none;
      const ExpressionView part = subtree(formula, node);
      const bool is_factor = above == Role::product || above == Role::quotient;
      const bool is_base = above == Role::power || above == Role::fixed_power;
      if (!is_factor && !is_base) insert(node, part, Role::product, 1);
      if (above != Role::sum && above != Role::difference) insert(node, part, Role::sum, 0);
      if (formula[node].is_variable() && !is_base && is_positive(formula[node]))
        insert(node, part, Role::power, 1);
      if (language_.role(formula[node]) == Role::fixed_power) {
        insert(node, subtree(formula, node - 1), Role::power,
               language_[formula[node].index].facts.exponent);
      }
    }
    return all;
  }

  [[nodiscard]] bool is_positive(const Node& input) const {
    return table_.regression->input_summary(input.index).lowest > 0;
  }

  /// Units or a template may allow a constant one value alone.
  [[nodiscard]] bool may_vary(const Opening& opening) const {
    Expression formula = unmarked(opening.formula);
    if (!problem_.admits(formula)) return false;
    formula[opening.node] = free_number(1.0371 * formula[opening.node].number() + 0.0613);
    return problem_.admits(formula).has_value();
  }

  [[nodiscard]] CategoryFit opened(CategoryFit fit, const Opening& opening) const {
    fit.formula = opening.formula;
    const auto place = static_cast<std::ptrdiff_t>(separate_before(fit.formula, opening.node));
    fit.values.emplace(fit.values.begin() + place, table_.count(),
                       fit.formula[opening.node].number());
    return fit;
  }

  [[nodiscard]] bool has_rows_for_one_more(const CategoryFit& fit) const {
    std::size_t unknowns = count_free_constants(fit.formula) - fit.values.size();
    for (const auto& rows : table_.members)
      unknowns += std::min(rows.size(), fit.values.size() + 1);
    return fit.values.size() < most_separate_constants && table_.count() > 1 &&
           unknowns < table_.categories.size();
  }

  /// Fits the few openings that promise most. Returns whether one of them beat the best.
  bool open_one(const CategoryFit& from, CategoryFit& best) {
    if (!has_rows_for_one_more(from)) return false;
    std::vector<Opening> worthy;
    for (Opening& opening : openings(from.formula)) {
      opening.promise = may_vary(opening) ? fitter_.promise(opened(from, opening)) : 0;
      const auto is_equivalent = [&](const Opening& earlier) {
        return std::abs(earlier.promise - opening.promise) < 1e-7 * opening.promise;
      };
      // Chance alone gains half a nat for each category.
      if (opening.promise > 0.5 * static_cast<double>(table_.count()) &&
          std::ranges::none_of(worthy, is_equivalent)) {
        worthy.push_back(std::move(opening));
      }
    }
    std::ranges::stable_sort(worthy, std::greater(), &Opening::promise);
    worthy.resize(std::min<std::size_t>(worthy.size(), from.values.empty() ? 3 : 2));
    bool gained = false;
    for (const Opening& opening : worthy) {
      CategoryFit trial = opened(from, opening);
      scan_if_periodic(trial, opening.node, language_, fitter_);
      gained |= keep_if_shorter(std::move(trial), best);
    }
    return gained;
  }

  void share_what_can_be(CategoryFit& best) {
    for (std::size_t node = 0; node < best.formula.size(); ++node) {
      if (!is_separate(best.formula[node])) continue;
      CategoryFit trial = best;
      choose_typical_values(trial);
      trial.formula[node] = free_number(trial.formula[node].number());
      trial.values.erase(trial.values.begin() +
                         static_cast<std::ptrdiff_t>(separate_before(trial.formula, node)));
      keep_if_shorter(std::move(trial), best);
    }
  }

  const CategoryTable& table_;
  const Problem& problem_;
  const Language& language_;
  CategoryFitter& fitter_;
};

}  // namespace

std::optional<CategoryFit> separate(ExpressionView formula, const CategoryTable& table,
                                    const Problem& problem, CategoryFitter& fitter) {
  return Separation(table, problem, fitter).of(formula);
}

std::optional<CategoryFit> tabulate(ExpressionView formula, const CategoryTable& table,
                                    CategoryFitter& fitter) {
  CategoryFit fit{{formula.begin(), formula.end()}};
  for (const Node& node : formula) {
    if (is_separate(node)) fit.values.emplace_back(table.count(), node.number());
  }
  if (fit.values.size() > most_separate_constants) return std::nullopt;
  for (std::size_t node = 0; node < formula.size(); ++node) {
    if (is_separate(formula[node]))
      scan_if_periodic(fit, node, table.regression->language(), fitter);
  }
  if (!fitter.fit_separate(fit)) return std::nullopt;
  return fit;
}

void choose_typical_values(CategoryFit& fit) {
  if (fit.values.empty()) return;
  // Above the median, since a value near 0 would hide its term from the fitters.
  std::vector<double> oddness(fit.values[0].size());
  for (const std::vector<double>& values : fit.values) {
    std::vector<double> sizes(values.size());
    std::ranges::transform(values, sizes.begin(), [](double value) { return std::abs(value); });
    const auto typical = sizes.begin() + std::ssize(sizes) * 3 / 5;
    std::ranges::nth_element(sizes, typical);
    for (std::size_t i = 0; *typical > 0 && i < values.size(); ++i)
      oddness[i] += std::pow(std::log(std::abs(values[i]) / *typical), 2);
  }
  const auto category = std::ranges::min_element(oddness) - oddness.begin();
  std::size_t next = 0;
  for (Node& node : fit.formula) {
    if (is_separate(node)) node = separate_constant(fit.values[next++][category]);
  }
}

}  // namespace lawsmith::core
