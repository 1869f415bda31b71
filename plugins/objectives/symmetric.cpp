#include <algorithm>
#include <cmath>

#include "lawsmith/error.hpp"
#include "makers.hpp"

namespace lawsmith::objectives {
namespace {

/// Points of the box, each followed by its mirror image.
Points draw_pairs(const Regression& table, std::size_t one, std::size_t other, std::size_t count) {
  Points points;
  Random random{count};
  for (std::size_t i = 0; i < count; ++i) {
    std::vector<double> row = point_in_box(table, random);
    points.add(row);
    std::swap(row[one], row[other]);
    points.add(row);
  }
  return points;
}

/// The table, and then its mirror image. A symmetric formula has the same loss on it, and a fit to
/// it gives equal values to constants that must be equal, as in `2.5*a + 2.5*b`.
std::unique_ptr<const Regression> mirrored(const Regression& table, std::size_t one,
                                           std::size_t other) {
  const Sample<double> all = table.sample<double>(table.rows());
  const auto joined = [&](const double* first, const double* second) {
    std::vector<double> values(first, first + all.rows);
    values.insert(values.end(), second, second + all.rows);
    return make_column<double>(values);
  };
  Measurements data{2 * all.rows};
  for (std::size_t i = 0; i < all.inputs.size(); ++i) {
    data.inputs.push_back(joined(all.input(i), all.input(i == one ? other : i == other ? one : i)));
  }
  data.target = joined(all.target, all.target);
  data.weights = joined(all.weights, all.weights);
  // For other losses, sigma is in the weights already.
  if (all.sigma != nullptr && table.loss().traits().uses_sigma) {
    data.sigma = joined(all.sigma, all.sigma);
  }
  for (const double* column : all.loss_columns) data.loss_columns.push_back(joined(column, column));
  const std::shared_ptr<const Loss> borrowed(std::shared_ptr<void>(), &table.loss());
  return std::make_unique<Regression>(table.language(), std::move(data), borrowed);
}

}  // namespace

Symmetric::Symmetric(Settings settings) : settings_(std::move(settings)) {
  const NameList& names = settings_.names("inputs");
  if (names.size() != 2 || names[0] == names[1]) {
    throw InputError("`inputs` must name two different inputs.");
  }
}

std::unique_ptr<Objective> Symmetric::make(const Regression& table) const {
  constexpr std::size_t screening_pairs = 16;
  const std::size_t one = input_index(table, settings_.names("inputs")[0]);
  const std::size_t other = input_index(table, settings_.names("inputs")[1]);
  auto is_symmetric = [few = draw_pairs(table, one, other, screening_pairs),
                       many = draw_pairs(table, one, other, settings_.count("points")),
                       typical = table.target_summary().typical](Candidate& candidate) {
    // Constants from a rough fit are equal only roughly.
    const double tolerance = candidate.is_screening() ? 1e-3 : rounding;
    const auto values = candidate.values(candidate.is_screening() ? few : many);
    for (std::size_t i = 0; i < values.size(); i += 2) {
      const double gap = std::abs(values[i] - values[i + 1]);
      if (!std::isfinite(gap) || gap > tolerance * (std::abs(values[i]) + typical)) return false;
    }
    return true;
  };
  return requiring(table, std::move(is_symmetric), mirrored(table, one, other));
}

}  // namespace lawsmith::objectives
