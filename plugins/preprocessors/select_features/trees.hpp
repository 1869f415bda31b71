#pragma once

#include <memory>

#include "rows.hpp"

namespace lawsmith::preprocessing {

/// XGBoost's trees over some rows of the inputs and the category. They grow on one thread, so that
/// their sums do not depend on the machine.
class BoostedTrees {
 public:
  BoostedTrees(const TrainingData& data, const Indices& rows, const Values& weights);

  /// For each input, about the share of the target's variance that its splits explain.
  /// The target has a mean of 0 and a variance of 1.
  Values gains(const Values& target, std::size_t trees);

 private:
  using Handle = std::unique_ptr<void, int (*)(void*)>;

  void set(const char* field, const Values& values);

  std::size_t inputs_;
  Handle matrix_;
};

}  // namespace lawsmith::preprocessing
