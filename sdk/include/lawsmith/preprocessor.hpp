#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lawsmith/plugin.hpp"
#include "lawsmith/regression.hpp"

namespace lawsmith {

/// The rows that one target's search learns from. Rows held out for validation are not among them.
struct TrainingData {
  struct Input {
    std::string name;
    /// Empty for a column of the table. A derived input has a new name, and this formula of the
    /// table's columns, which takes its place in the result.
    std::string formula;
    bool is_needed = false;  ///< The experiment names it, as in a guess, so it must stay.
  };

  std::string target;
  std::vector<Input> inputs;  ///< One for each input of `columns`.
  Measurements columns;
  std::vector<std::uint32_t> categories;  ///< Each row's category, from 0; empty if there are none.
  std::uint64_t seed = 0;
  std::size_t threads = 0;         ///< 0 stands for every core. Results must not depend on it.
  std::vector<std::string> notes;  ///< For the user: what was changed, and why.

  /// Keeps these inputs and the needed ones, in their order. Returns the names of the rest.
  std::vector<std::string> keep_inputs(const std::vector<std::size_t>& wanted);
};

/// Changes what the fitters see. The host scores what they find again on the user's own numbers.
class Preprocessor {
 public:
  using Interface = Preprocessor;
  static constexpr std::string_view kind = "preprocessor";

  virtual ~Preprocessor() = default;
  /// May drop or derive inputs and change any values, but keeps the rows. The same data must give
  /// the same result, since a resumed run does it again. It may throw Unsuitable or InputError.
  virtual void apply(TrainingData& data) const = 0;
};

}  // namespace lawsmith
