#include "knowledge/categories/guide.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "knowledge/categories/separation.hpp"
#include "lawsmith/evaluator.hpp"

namespace lawsmith::core {
namespace {

constexpr std::size_t most_guide_rows = 4096;

std::vector<std::size_t> numbers_below(std::size_t count) {
  std::vector<std::size_t> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

}  // namespace

std::optional<Measurements> lone_guide(const CategoryTable& table, std::size_t turn) {
  // A handful of rows shows little, but all that there is if categories differ in a frequency.
  const std::size_t fewest_rows = turn % 2 == 0 ? 12 : 5;
  const auto size = [&](std::size_t category) { return table.members[category].size(); };
  std::vector<std::size_t> order = numbers_below(table.count());
  std::ranges::stable_sort(order, std::greater(), size);
  const std::size_t enough = std::max(fewest_rows, size(order[0]) / 8);
  std::erase_if(order, [&](std::size_t category) { return size(category) < enough; });
  if (order.empty()) return std::nullopt;
  return table.measurements(
      spread_rows(table.members[order[turn % order.size()]], most_guide_rows));
}

Measurements pooled_guide(const CategoryTable& table, ExpressionView formula, Noise noise,
                          Meter& meter) {
  const Regression& regression = *table.regression;
  const auto picked = spread_rows(numbers_below(regression.rows()), most_guide_rows);
  Measurements guide = table.measurements(picked);
  // A score, such as log-odds, cannot be added to a target.
  if (std::ranges::none_of(formula, is_separate) || !regression.loss().traits().estimates_target)
    return guide;
  CategoryFitter fitter = table.fitter(meter);
  const auto fit = tabulate(formula, table, fitter);
  if (!fit) return guide;

  std::vector<const void*> inputs;
  for (const SharedColumn& column : guide.inputs) inputs.push_back(column.data());
  std::vector<Column<double>> values;
  for (const std::vector<double>& by_category : fit->values) {
    Column<double>& column = values.emplace_back(padded(guide.rows));
    for (std::size_t i = 0; i < guide.rows; ++i)
      column[i] = by_category[table.categories[picked[i]]];
    inputs.push_back(column.data());
  }
  const Language& language = regression.language();
  const auto own = evaluate(with_separate_as_variables(formula, guide.inputs.size()), language,
                            inputs, guide.rows);
  std::vector<double> moved = evaluate(formula, language, inputs, guide.rows);
  for (std::size_t i = 0; i < guide.rows; ++i) {
    const double ratio = guide.target[i] / own[i];
    const bool scales = noise == Noise::relative && ratio > 0.1 && ratio < 10;
    moved[i] = scales ? moved[i] * ratio : moved[i] + (guide.target[i] - own[i]);
    if (!std::isfinite(moved[i]) || !regression.loss().objection(moved[i]).empty())
      moved[i] = guide.target[i];
  }
  guide.target = make_column<double>(moved);
  return guide;
}

}  // namespace lawsmith::core
