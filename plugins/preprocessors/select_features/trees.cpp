#include "trees.hpp"

#include <xgboost/c_api.h>

#include <array>
#include <limits>
#include <stdexcept>
#include <string>

namespace lawsmith::preprocessing {
namespace {

constexpr double learning_rate = 0.3;

void require_success(int status) {
  if (status != 0) throw std::runtime_error(XGBGetLastError());
}

/// Of ranks, which trees treat like the values, and which always fit single precision.
DMatrixHandle matrix_of(const TrainingData& data, const Indices& rows) {
  const std::size_t width = data.inputs.size() + 1;
  std::vector<float> cells(rows.size() * width);
  for (std::size_t input = 0; input < data.inputs.size(); ++input) {
    const Values ranks = ranks_of(gather(*data.columns.inputs[input], rows));
    for (std::size_t i = 0; i < rows.size(); ++i)
      cells[i * width + input] = static_cast<float>(ranks[i]);
  }
  for (std::size_t i = 0; i < rows.size() && !data.categories.empty(); ++i)
    cells[i * width + width - 1] = static_cast<float>(data.categories[rows[i]]);
  DMatrixHandle matrix = nullptr;
  require_success(XGDMatrixCreateFromMat_omp(cells.data(), rows.size(), width,
                                             std::numeric_limits<float>::quiet_NaN(), &matrix, 1));
  return matrix;
}

}  // namespace

BoostedTrees::BoostedTrees(const TrainingData& data, const Indices& rows, const Values& weights)
    : inputs_(data.inputs.size()), matrix_(matrix_of(data, rows), XGDMatrixFree) {
  set("weight", weights);
}

void BoostedTrees::set(const char* field, const Values& values) {
  const std::vector<float> singles(values.begin(), values.end());
  require_success(XGDMatrixSetFloatInfo(matrix_.get(), field, singles.data(), singles.size()));
}

Values BoostedTrees::gains(const Values& target, std::size_t trees) {
  set("label", target);
  DMatrixHandle matrix = matrix_.get();
  BoosterHandle booster = nullptr;
  require_success(XGBoosterCreate(&matrix, 1, &booster));
  const Handle owner(booster, XGBoosterFree);
  const std::vector<std::array<std::string, 2>> parameters{
      {"nthread", "1"},  {"verbosity", "0"},  {"tree_method", "hist"},
      {"max_bin", "32"}, {"base_score", "0"}, {"eta", std::to_string(learning_rate)},
      {"max_depth", "3"}};
  for (const auto& [name, value] : parameters)
    require_success(XGBoosterSetParam(booster, name.c_str(), value.c_str()));
  for (std::size_t tree = 0; tree < trees; ++tree)
    require_success(XGBoosterUpdateOneIter(booster, static_cast<int>(tree), matrix));

  bst_ulong count = 0;
  bst_ulong dimensions = 0;
  const bst_ulong* shape = nullptr;
  const char** names = nullptr;
  const float* scores = nullptr;
  require_success(XGBoosterFeatureScore(booster,
                                        R"({"importance_type": "total_gain", "feature_map": ""})",
                                        &count, &names, &dimensions, &shape, &scores));
  // A split's gain is that of a whole step, of which the tree takes only a part.
  const double share = learning_rate * (2 - learning_rate) / static_cast<double>(target.size());
  Values result(inputs_ + 1);
  for (bst_ulong i = 0; i < count; ++i)
    result.at(std::stoul(names[i] + 1)) = share * scores[i];  // They are called f0, f1, ...
  result.pop_back();
  return result;
}

}  // namespace lawsmith::preprocessing
