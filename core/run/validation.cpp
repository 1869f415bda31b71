#include "run/validation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/strings.hpp"
#include "lawsmith/error.hpp"
#include "lawsmith/evaluator.hpp"
#include "lawsmith/random.hpp"
#include "lawsmith/text.hpp"
#include "run/model.hpp"
#include "run/named_objective.hpp"

namespace lawsmith::core {
namespace {

/// The rows of each trajectory, or else of each category: in the order of time, or else shuffled.
std::vector<std::vector<std::size_t>> ordered_groups(const Dataset& data, std::uint64_t seed) {
  const auto& labels = data.trajectory ? data.trajectory : data.category;
  std::vector<std::vector<std::size_t>> groups(labels ? labels->texts.size() : 1);
  for (std::size_t row = 0; row < data.rows(); ++row)
    groups[labels ? labels->indices[row] : 0].push_back(row);
  Random random{seed};
  for (std::vector<std::size_t>& rows : groups) {
    if (data.time) {
      std::ranges::stable_sort(rows, {}, [&](std::size_t row) { return data.time->numbers[row]; });
      continue;
    }
    for (std::size_t i = 1; i < rows.size(); ++i) std::swap(rows[i], rows[random.below(i + 1)]);
  }
  return groups;
}

Dataset take_share(Dataset& data, const ValidationSpec& spec, std::uint64_t seed) {
  std::vector<bool> is_held(data.rows());
  double owed = 0;  // Small groups pass their fractions of a row on.
  for (const std::vector<std::size_t>& rows : ordered_groups(data, seed)) {
    owed += spec.share * static_cast<double>(rows.size());
    for (std::size_t i = rows.size() - 1; i > 0 && owed >= 0.5; --i, --owed)
      is_held[rows[i]] = true;
  }
  std::vector<std::size_t> kept;
  std::vector<std::size_t> held;
  for (std::size_t row = 0; row < data.rows(); ++row) (is_held[row] ? held : kept).push_back(row);
  if (held.empty()) {
    spec.place.fail(fmt::format("a share of {} leaves none of the {} for validation.", spec.share,
                                counted(data.rows(), "row")));
  }
  Dataset held_out = data.with_rows(held);
  data = data.with_rows(kept);
  return held_out;
}

/// A resumed run has no flag for this file, so the error says where it is named.
Table read_second_table(const Experiment& experiment) {
  try {
    return read_table(experiment, experiment.validation.file);
  } catch (const InputError& error) {
    experiment.validation.place.fail(fmt::format("in validation.file: {}", error.what()));
  }
}

Dataset read_second_file(const Dataset& data, const Toolkit& toolkit,
                         std::vector<std::string>& notes) {
  const Experiment& experiment = toolkit.experiment;
  const auto mentions = [&](const std::vector<DataColumn>& columns) {
    std::vector<Mention> names;
    names.reserve(columns.size());
    for (const DataColumn& column : columns)
      names.push_back({column.name, experiment.validation.place});
    return names;
  };
  DataSpec spec = experiment.data;
  spec.targets = mentions(data.targets);
  spec.inputs = mentions(data.inputs);
  spec.units.clear();
  std::vector<std::string> own_notes;
  Dataset held_out = toolkit.dataset(read_second_table(experiment), spec, own_notes);
  for (const std::string& note : own_notes)
    notes.push_back(fmt::format("in {}, {}", held_out.source, note));
  if (std::error_code missing;
      std::filesystem::equivalent(experiment.data.file, experiment.validation.file, missing)) {
    notes.emplace_back("validation.file is the table itself, so its rows are not held out");
  }
  // The second file may name a column with its unit where the first does not.
  for (std::size_t i = 0; i < data.inputs.size(); ++i)
    held_out.inputs[i].name = data.inputs[i].name;
  if (data.category)
    match_categories(*held_out.category, data.category->texts, held_out.source, held_out.lines);
  return held_out;
}

/// The weighted mean loss, and R2 against the held-out rows' own mean.
void measure(const std::vector<double>& predicted, const Regression& held_out, FrontRow& result) {
  const Sample<double> all = held_out.sample<double>(held_out.rows());
  const auto mean_of = [&](auto value) {
    double sum = 0;
    for (std::size_t row = 0; row < all.rows; ++row) sum += all.weights[row] * value(row);
    return sum / static_cast<double>(all.rows);
  };
  std::vector<double> losses(all.rows);
  for_each_block(all.rows, [&](Block block) {
    const auto part = [&](const double* column) {
      return std::span(column + block.first, block.count);
    };
    held_out.loss().values({part(predicted.data()), part(all.target),
                            all.sigma == nullptr ? std::span<const double>() : part(all.sigma),
                            all.loss_columns, block.first},
                           std::span(losses).subspan(block.first, block.count));
    return true;
  });
  result.test_loss = mean_of([&](std::size_t row) { return losses[row]; });
  result.test_r2 = std::numeric_limits<double>::quiet_NaN();
  if (!held_out.loss().traits().estimates_target || held_out.target_summary().is_constant()) return;

  const double unit = held_out.target_summary().typical;  // Squares near 1e200 would overflow.
  const double mean = mean_of([&](std::size_t row) { return all.target[row] / unit; });
  result.test_r2 =
      1 - mean_of([&](std::size_t row) {
            return std::pow((predicted[row] - all.target[row]) / unit, 2);
          }) / mean_of([&](std::size_t row) { return std::pow(all.target[row] / unit - mean, 2); });
}

}  // namespace

std::optional<Dataset> hold_out(Dataset& data, const Toolkit& toolkit,
                                std::vector<std::string>& notes) {
  const ValidationSpec& spec = toolkit.experiment.validation;
  if (!spec.file.empty()) return read_second_file(data, toolkit, notes);
  if (spec.share > 0) return take_share(data, spec, toolkit.experiment.seed);
  return std::nullopt;
}

void validate(TargetResult& target, std::size_t index, const Dataset& held_out,
              const Result& outline, const Toolkit& toolkit) {
  const Language language = toolkit.language(names_of(held_out.inputs));
  if (toolkit.is_real()) {
    const Regression rows(language, held_out.measurements(index), toolkit.loss);
    for (std::size_t row = 0; row < target.front.size(); ++row) {
      measure(Model(outline, target, row, toolkit.registry).predict(held_out), rows,
              target.front[row]);
    }
    return;
  }
  const auto objective = value_regression(language, held_out.value_measurements(index),
                                          named_value_loss(toolkit.experiment.loss));
  Meter meter;
  const auto scorer = objective->scorer({}, meter);
  for (FrontRow& row : target.front) {
    row.test_loss = objective->stated_loss(scorer->loss(parse(row.formula, language)));
  }
}

}  // namespace lawsmith::core
