#pragma once

#include <optional>
#include <vector>

#include "lawsmith/language.hpp"
#include "registry/registry.hpp"
#include "run/dataset.hpp"
#include "run/result.hpp"

namespace lawsmith::core {

struct Prediction {
  std::vector<double> values;  ///< One for each row; NaN where an input is missing.
  /// In their place for a value type that is not real. A row has nothing if an input is missing or
  /// the type cannot write the value.
  std::vector<std::optional<std::string>> texts;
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

  /// Its front has only this formula's row.
  [[nodiscard]] const TargetResult& target() const { return target_; }
  [[nodiscard]] const FrontRow& row() const { return target_.front[0]; }
  /// The constants that have a value for each category.
  [[nodiscard]] const std::vector<StatedConstant>& category_constants() const {
    return category_constants_;
  }
  /// Its variables are the target's inputs, and then the `category_constants`.
  [[nodiscard]] const Language& language() const { return language_; }
  [[nodiscard]] const Expression& formula() const { return formula_; }

  /// How to read a table for `predict`.
  [[nodiscard]] TableOptions table_options() const;
  /// Matches columns by name, and needs only those that the formula uses.
  [[nodiscard]] Prediction predict(const Table& table) const;
  /// For real rows that have the target's inputs, in its order.
  [[nodiscard]] std::vector<double> predict(const Dataset& data) const;

 private:
  [[nodiscard]] Prediction predict_numbers(const Table& table) const;
  [[nodiscard]] Prediction predict_texts(const Table& table) const;
  /// A column for each of the `category_constants`; NaN where the label is missing.
  [[nodiscard]] std::vector<Column<double>> look_up(const ColumnLabels& labels,
                                                    const std::string& source,
                                                    const std::vector<std::size_t>& lines) const;

  Registry registry_;
  TargetResult target_;
  std::vector<StatedConstant> category_constants_;
  Language language_;
  Expression formula_;
};

/// The place of each of a column's labels among the `known` ones. Throws InputError, naming the
/// label and its first line, if it has none.
std::vector<std::size_t> match_categories(const ColumnLabels& labels, const NameList& known,
                                          const std::string& source,
                                          const std::vector<std::size_t>& lines);

}  // namespace lawsmith::core
