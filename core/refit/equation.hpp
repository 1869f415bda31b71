#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lawsmith/tied_fitter.hpp"
#include "run/toolkit.hpp"

namespace lawsmith::core {

/// A formula to refit, as the user wrote it, matched against a table's columns.
class Equation {
 public:
  /// Throws InputError for a fault in the text.
  Equation(std::string_view text, const Toolkit& toolkit, const Table& table);

  /// Those of the right side, in order of appearance.
  [[nodiscard]] const NameList& inputs() const { return right_.inputs; }
  [[nodiscard]] const NameList& constants() const { return right_.constants; }
  /// The columns that the left side uses; none if there is no left side.
  [[nodiscard]] const NameList& left_inputs() const { return left_.inputs; }

  /// The name of the column that holds the left side, which is added to the table if need be.
  std::string put_left_side_in(Table& table) const;
  /// The right side over `inputs`, with definitions written out and the user's numbers fixed.
  [[nodiscard]] TiedFormula to_fit(const Language& language) const;
  /// The right side over `inputs`, with these values for the constants.
  [[nodiscard]] Expression with(std::span<const double> values) const;

 private:
  struct Side {
    NameList inputs;
    NameList constants;
    Expression nodes;  ///< Its variables are the inputs, and then the constants.
  };
  [[nodiscard]] Side read_side(const std::string& text, const Table& table) const;

  const Toolkit& toolkit_;
  Side left_;
  Side right_;
};

}  // namespace lawsmith::core
