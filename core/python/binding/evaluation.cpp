#include "python/binding/evaluation.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "lawsmith/evaluator.hpp"

namespace lawsmith::python {
namespace {

std::vector<std::size_t> used_places(const core::Model& model) {
  std::vector<std::size_t> places;
  places.reserve(model.formula().size());
  for (const Node& node : model.formula()) {
    if (node.is_variable() && node.index < model.target().inputs.size())
      places.push_back(node.index);
  }
  std::ranges::sort(places);
  places.erase(std::unique(places.begin(), places.end()), places.end());
  return places;
}

/// Some operators, such as comparisons, would hide a gap.
void pass_on_gaps(const std::string& name, Numbers column, Block block,
                  std::span<double> predictions) {
  for (std::size_t row = block.first; row < block.first + block.count; ++row) {
    if (std::isinf(column[row])) refuse_infinity(name, row);
    if (std::isnan(column[row])) predictions[row] = column[row];
  }
}

}  // namespace

std::vector<std::string> used_inputs(const core::Model& model) {
  std::vector<std::string> names;
  for (const std::size_t place : used_places(model))
    names.push_back(model.target().inputs[place].name);
  return names;
}

void evaluate_into(std::span<double> predictions, const core::Model& model,
                   std::span<const Numbers> columns) {
  const std::vector<std::size_t> places = used_places(model);
  if (!model.language().is_real() || model.target().category || columns.size() != places.size())
    throw std::invalid_argument("these columns do not suit the model");
  const auto name = [&](std::size_t i) -> auto& { return model.target().inputs[places[i]].name; };

  const std::size_t room = padded(std::min(predictions.size(), block_rows));
  Column<double> copies(room * columns.size());
  std::vector<const void*> starts(model.language().variables().size());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    require_rows(name(i), columns[i].rows, predictions.size());
    starts[places[i]] = copies.data() + i * room;
  }
  Evaluator<double> evaluator(model.language());
  for_each_block(predictions.size(), [&](Block block) {
    bool is_finite = true;
    for (std::size_t i = 0; i < columns.size(); ++i)
      is_finite &= columns[i].copy(block, &copies[i * room]);
    std::copy_n(evaluator.values(model.formula(), starts, {0, block.count}), block.count,
                &predictions[block.first]);
    for (std::size_t i = 0; i < columns.size() && !is_finite; ++i)
      pass_on_gaps(name(i), columns[i], block, predictions);
    return true;
  });
}

}  // namespace lawsmith::python
