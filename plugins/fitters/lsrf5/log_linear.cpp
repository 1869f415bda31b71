#include "log_linear.hpp"

#include <algorithm>
#include <cmath>

#include "columns.hpp"
#include "lawsmith/minimizer.hpp"
#include "projection.hpp"

namespace lawsmith::lsrf5 {
namespace {

constexpr std::size_t most_factors = 24;

double unweighted_target(const TrainingSet& set, std::size_t row) {
  return set.weight()[row] > 0 ? set.target()[row] / set.weight()[row] : 0;
}

/// Forward selection. Returns indices into `columns`.
std::vector<std::size_t> select(const TrainingSet& set, const std::vector<Column<double>>& columns,
                                Projection projection) {
  std::vector<std::size_t> chosen;
  Column<double> scratch;
  while (chosen.size() < std::min(most_factors, set.rows() - 1)) {
    std::size_t best = 0;
    double best_gain = 0;
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const double gain = projection.gain(scratch = columns[i]);
      if (gain > best_gain) std::tie(best_gain, best) = std::pair(gain, i);
    }
    set.count(1, columns.size() * projection.passes());
    const double error = projection.error();
    const double saving = set.misfit(error) - set.misfit(std::max(0.0, error - best_gain));
    // A lenient bar: while other factors are missing, each one seems to explain little.
    if (!(saving > set.parameter_price() / 4) || error < 1e-22) break;
    chosen.push_back(best);
    projection.add(columns[best]);
  }
  return chosen;
}

}  // namespace

Term log_linear_term(const TrainingSet& set, double shift) {
  const std::size_t rows = set.padded_rows();
  Column<double> used(rows);
  Column<double> logs(rows);
  for (std::size_t row = 0; row < set.rows(); ++row) {
    const double size = std::abs(unweighted_target(set, row) - shift);
    if (!std::isnormal(size)) continue;
    used[row] = 1;
    logs[row] = std::log(size);
  }
  set.count(0, 60);

  std::vector<Column<double>> columns(set.inputs().size(), Column<double>(rows));
  const double used_rows = squared_length(used.data(), rows);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const Input& input = set.inputs()[i];
    // A factor that is zero where the target is not cannot belong to the term.
    if (dense::dot<double>(input.nonzero.data(), used.data(), rows) < used_rows) continue;
    dense::multiply<double>(input.log.data(), used.data(), columns[i].data(), rows);
  }
  Projection projection(logs);
  projection.add(used);
  const std::vector<std::size_t> chosen = select(set, columns, std::move(projection));

  std::vector<const double*> design{used.data()};
  for (const std::size_t i : chosen) design.push_back(columns[i].data());
  std::vector<double> gram(design.size() * design.size());
  std::vector<double> solution(design.size());
  dense::add_gram<double>(design, rows, gram.data());
  dense::dots<double>(design, logs.data(), rows, solution.data());
  solve_symmetric(gram, solution);

  Term term;
  for (std::size_t j = 0; j < chosen.size(); ++j) {
    const double exponent = solution[j + 1];
    const bool odd = set.inputs()[chosen[j]].has_negative && std::llround(exponent) % 2 != 0;
    term.factors.push_back({chosen[j], exponent, odd});
  }
  return term;
}

std::vector<double> likely_shifts(const TrainingSet& set) {
  std::vector<double> values(set.rows());
  for (std::size_t row = 0; row < values.size(); ++row) values[row] = unweighted_target(set, row);
  std::ranges::sort(values);
  const double median = values[values.size() / 2];
  const auto beyond = [&](double end) { return end + 0.1 * (end - median); };
  return {0, beyond(values.front()), beyond(values.back())};
}

}  // namespace lawsmith::lsrf5
