#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lawsmith/language.hpp"

namespace lawsmith {

/// One formula of a saved run. Its names and labels are anyone's text, and must never become code.
struct ExportedModel {
  const Language& language;  ///< Its variables are the inputs, and then the `separate_constants`.
  ExpressionView formula;
  std::string target;
  std::string category;  ///< The name of the column of labels.
  NameList labels;       ///< Empty for a run without categories.
  /// For each constant that differs between categories, its value for each label.
  std::vector<std::vector<double>> separate_constants;

  [[nodiscard]] std::span<const std::string> inputs() const {
    const std::span<const std::string> variables = language.variables();
    return variables.first(variables.size() - separate_constants.size());
  }
};

/// Writes a model in another language. lawsmith/notation.hpp does most of the work.
class Exporter {
 public:
  using Interface = Exporter;
  static constexpr std::string_view kind = "exporter";

  virtual ~Exporter() = default;
  /// Throws InputError if the format cannot express this model.
  [[nodiscard]] virtual std::string write(const ExportedModel& model) const = 0;
};

}  // namespace lawsmith
