#include "lawsmith/preprocessor.hpp"

#include <utility>

namespace lawsmith {

std::vector<std::string> TrainingData::keep_inputs(const std::vector<std::size_t>& wanted) {
  std::vector<bool> is_wanted(inputs.size());
  for (const std::size_t index : wanted) is_wanted.at(index) = true;
  const std::vector<Input> all = std::exchange(inputs, {});
  const std::vector<SharedColumn> values = std::exchange(columns.inputs, {});
  std::vector<std::string> dropped;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (is_wanted[i] || all[i].is_needed) {
      inputs.push_back(all[i]);
      columns.inputs.push_back(values[i]);
    } else {
      dropped.push_back(all[i].name);
    }
  }
  return dropped;
}

}  // namespace lawsmith
