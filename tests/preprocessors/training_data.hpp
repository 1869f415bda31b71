#pragma once

#include "lawsmith/preprocessor.hpp"

namespace lawsmith::test {

/// Inputs called x0, x1, ... from the columns, of which the last is the target.
inline TrainingData training_data(const std::vector<std::vector<double>>& columns) {
  TrainingData data{.target = "y"};
  data.columns.rows = columns.back().size();
  data.columns.target = make_column<double>(columns.back());
  for (std::size_t i = 0; i + 1 < columns.size(); ++i) {
    data.inputs.push_back({std::to_string(i).insert(0, 1, 'x')});
    data.columns.inputs.emplace_back(make_column<double>(columns[i]));
  }
  return data;
}

}  // namespace lawsmith::test
