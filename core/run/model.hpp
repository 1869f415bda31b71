#pragma once

#include <optional>
#include <vector>

#include "lawsmith/language.hpp"
#include "registry/registry.hpp"
#include "run/result.hpp"
#include "table/table.hpp"

namespace lawsmith::core {

struct Prediction {
  std::vector<double> values;    ///< One for each row; NaN where an input is missing.
  std::size_t rows_outside = 0;  ///< With a used input outside its training range.
  std::size_t rows_undefined = 0;
};

/// One formula of a saved run, ready to evaluate or export.
class Model {
 public:
  /// Takes the chosen row unless another is given. Throws InputError if there is no such row, or
  /// if the formula needs a plugin that is not loaded.
  Model(const Result& result, const TargetResult& target, std::optional<std::size_t> row,
        Registry registry);

  [[nodiscard]] const Language& language() const { return language_; }
  [[nodiscard]] const Expression& formula() const { return formula_; }
  /// Matches columns by name, and needs only those that the formula uses.
  [[nodiscard]] Prediction predict(const Table& table) const;
  /// The same for a value type that is not real, from a table that was read with Cells::keep.
  /// A row has nothing if an input is missing or the type cannot write the value.
  [[nodiscard]] std::vector<std::optional<std::string>> predict_text(const Table& table) const;

 private:
  Registry registry_;
  std::vector<InputRange> inputs_;
  Language language_;
  Expression formula_;
};

}  // namespace lawsmith::core
