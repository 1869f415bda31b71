#include "dynamics/rates.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>

#include "base/strings.hpp"
#include "table/faults.hpp"

namespace lawsmith::core {
namespace {

/// No rate is trusted beyond this share of its usual size. A simulated table has the errors of its
/// solver, which are too smooth to be seen.
constexpr double finest_error = 1e-6;
constexpr double crude_solver_error = 2e-4;

/// Of one state, on each candidate row.
struct RateEstimates {
  std::vector<double> values;
  std::vector<double> rates;
  std::vector<double> errors;
};

/// Smoothing gives neighbours the same error, which a fit would take for a pattern. So rows are
/// taken about as far apart as their errors are independent.
std::vector<std::size_t> independent_rows(const Motion& motion) {
  constexpr double share_of_reach = 0.16;
  constexpr double fewest = 100;
  constexpr std::size_t most = 5000;
  double spacing = 0;
  for (const auto& [first, end] : motion.spans())
    spacing += (motion.time(end - 1) - motion.time(first)) / fewest;
  for (std::size_t state = 0; state < motion.rows().targets.size(); ++state)
    spacing = std::min(spacing, share_of_reach * motion.smoothing(state).window.reach);

  std::vector<std::size_t> rows;
  for (const auto& [first, end] : motion.spans()) {
    for (std::size_t row = first; row < end; ++row) {
      if (row == first || motion.time(row) >= motion.time(rows.back()) + spacing)
        rows.push_back(row);
    }
  }
  std::vector<std::size_t> picked = spread_over(rows.size(), most);
  for (std::size_t& each : picked) each = rows[each];
  return picked;
}

RateEstimates estimate_rates(const Motion& motion, std::size_t state,
                             const std::vector<std::size_t>& rows) {
  RateEstimates all;
  for (const std::size_t row : rows) {
    const LocalFit fit = motion.state_at(state, row, motion.time(row));
    const double error =
        std::hypot(fit.rate_truncation, motion.smoothing(state).noise * fit.rate_gain);
    if (!std::isfinite(fit.rate + error))
      fail_at_line(motion.rows().source, motion.rows().lines[row], "the rate here overflows.");
    all.values.push_back(fit.value);
    all.rates.push_back(fit.rate);
    all.errors.push_back(error);
  }
  return all;
}

/// The median size of the values on these rows, where each counts as much as its state moves. Rows
/// at rest are easy, however many they are.
double usual_in_motion(const std::vector<double>& values, const std::vector<double>& rates,
                       std::vector<std::size_t> rows) {
  std::ranges::stable_sort(rows, {}, [&](std::size_t row) { return std::abs(values[row]); });
  std::vector<double> speeds;
  speeds.reserve(rows.size());
  for (const std::size_t row : rows) speeds.push_back(std::abs(rates[row]));
  // One wild rate at an end must not outweigh the rest.
  std::vector<double> sorted = speeds;
  std::ranges::sort(sorted);
  const double high = sorted[sorted.size() - 1 - sorted.size() / 20];
  for (double& speed : speeds) speed = high > 0 ? std::min(speed, high) : speed;
  std::partial_sum(speeds.begin(), speeds.end(), speeds.begin());
  return std::abs(
      values[rows[std::ranges::lower_bound(speeds, speeds.back() / 2) - speeds.begin()]]);
}

/// Those whose errors are not far above the usual, as they are at the ends and beside gaps.
std::vector<std::size_t> well_determined(const std::vector<RateEstimates>& states,
                                         std::vector<std::size_t> rows) {
  constexpr double far_above = 2;
  std::vector<double> excess(states[0].rates.size());
  for (const RateEstimates& state : states) {
    const double usual = std::max({usual_in_motion(state.errors, state.rates, rows),
                                   finest_error * usual_in_motion(state.rates, state.rates, rows),
                                   std::numeric_limits<double>::min()});
    for (const std::size_t row : rows)
      excess[row] = std::max(excess[row], state.errors[row] / usual);
  }
  // With many states, nearly every row is poor for one of them.
  const auto middle = rows.begin() + std::ssize(rows) / 2;
  std::ranges::nth_element(rows, middle, {}, [&](std::size_t row) { return excess[row]; });
  const double limit = std::max(far_above, excess[*middle]);
  std::erase_if(rows, [&](std::size_t row) { return excess[row] > limit; });
  return rows;
}

/// Each category is judged by itself, so that none is lost.
std::vector<std::size_t> rows_to_keep(const std::vector<RateEstimates>& states,
                                      const Dataset& candidates) {
  std::map<std::uint32_t, std::vector<std::size_t>> groups;
  for (std::size_t row = 0; row < candidates.rows(); ++row)
    groups[candidates.category ? candidates.category->indices[row] : 0].push_back(row);
  std::vector<std::size_t> kept;
  for (const auto& group : groups)
    std::ranges::copy(well_determined(states, group.second), std::back_inserter(kept));
  std::ranges::sort(kept);
  return kept;
}

/// Writes precise rates with only the decimals that they are good for. The search then treats them
/// as any rounded column: a formula within the rounding is exact, and none gains by going further.
void drop_doubtful_decimals(std::vector<double>& rates, double error) {
  constexpr double precise = 3e-3;
  const double size = root_mean_square(rates);
  if (!(error < precise * size)) return;
  const double allowance = 2 * std::max(error, finest_error * size);
  const int exponent = static_cast<int>(
      std::min(std::ceil(std::log10(allowance)), std::floor(std::log10(precise * size))));
  for (double& rate : rates) {
    const std::string text =
        fmt::format("{:.0f}e{}", std::round(rate / std::pow(10.0, exponent)) + 0.0, exponent);
    std::from_chars(text.data(), text.data() + text.size(), rate);
  }
}

DataColumn rate_column(const DataColumn& state, const DataColumn& time,
                       std::span<const double> rates) {
  DataColumn column{fmt::format("d{}/d{}", state.name, time.name), make_column(rates)};
  if (state.unit && time.unit)
    column.unit = {fmt::format("({})/({})", state.unit->text, time.unit->text), state.unit->place};
  return column;
}

void check_rates(const Dataset& data, const DataColumn& rates, const Loss& loss) {
  for (std::size_t row = 0; row < data.rows(); ++row) {
    const std::string objection = loss.objection(rates.numbers[row]);
    if (objection.empty()) continue;
    fail_at_line(data.source, data.lines[row],
                 fmt::format("for this loss the target {}, but {} is {:.3g}.", objection,
                             in_quotes(rates.name), rates.numbers[row]));
  }
}

}  // namespace

Rates rates_of(const Motion& motion, const Loss& loss, std::vector<std::string>& notes) {
  const std::vector<std::size_t> candidates = independent_rows(motion);
  std::vector<RateEstimates> states;
  for (std::size_t state = 0; state < motion.rows().targets.size(); ++state)
    states.push_back(estimate_rates(motion, state, candidates));
  Dataset data = motion.rows().with_rows(candidates);
  const std::vector<std::size_t> kept = rows_to_keep(states, data);
  data = data.with_rows(kept);
  const auto of_kept = [&](const std::vector<double>& all) {
    std::vector<double> values(kept.size());
    std::ranges::transform(kept, values.begin(), [&](std::size_t row) { return all[row]; });
    return values;
  };

  for (DataColumn& input : data.inputs) {
    if (const auto state = motion.state_of(input))
      input.numbers = make_column<double>(of_kept(states[*state].values));
  }
  std::vector<std::string> accuracies;
  std::vector<double> errors;
  for (std::size_t state = 0; state < states.size(); ++state) {
    std::vector<double> rates = of_kept(states[state].rates);
    const double error = root_mean_square(of_kept(states[state].errors));
    errors.push_back(std::hypot(1.1 * error, crude_solver_error * root_mean_square(rates)));
    drop_doubtful_decimals(rates, error);
    DataColumn& target = data.targets[state];
    target = rate_column(target, *data.time, rates);
    check_rates(data, target, loss);
    accuracies.push_back(fmt::format("{:.1g} for {}", error, in_quotes(target.name)));
  }
  notes.push_back(fmt::format("rates were estimated at {} of {}, with errors of about {}",
                              kept.size(), counted(motion.rows().rows(), "row"),
                              first_few(accuracies)));
  return {std::move(data), std::move(errors)};
}

}  // namespace lawsmith::core
