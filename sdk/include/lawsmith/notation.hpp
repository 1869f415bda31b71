// Writes formulas in other languages, from a table of forms.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "lawsmith/exporter.hpp"

namespace lawsmith {

/// The most text that a formula may grow to.
inline constexpr std::size_t max_export_bytes = 1'000'000;

/// How one language writes formulas. In a form, `$1`, `$2`, ... stand for the arguments; brackets
/// are added around them, and around the whole, where they are needed.
struct Notation {
  /// Which literals are put into the form `typed`.
  enum class Typing : std::uint8_t {
    among_literals,  ///< Those of an operation that has no other argument.
    in_functions,    ///< Also all that are not operands of `+ - * / ^`.
  };

  std::string format;  ///< The key of the operators' own Forms, which come before `forms`.
  std::map<std::string, std::string> forms;  ///< By the name of the operator.
  /// Takes the place of `pow` if a constant argument rules out NaN^0, 1^NaN and 0^0.
  std::string plain_power;
  bool has_odd_roots = false;  ///< `plain_power` makes (-8)^(1/3) a number, so it will not do.

  std::string decimal = "$1";  ///< For a free constant: 2.0, 1e-07.
  std::string whole = "$1.0";
  std::string fraction = "$1.0/$2.0";
  std::string pi = "3.141592653589793";
  std::string infinity;
  std::string nan;
  std::string complex;  ///< From the two parts. Without it, only real models are written.
  /// For a language whose own numbers do not act as its arrays do: `np.float64($1)`.
  std::string typed = "$1";
  Typing typing = Typing::among_literals;

  /// A line that gives the value `$2` the name `$1`. Without it, shared values are repeated.
  std::string assignment;
  /// If set, the text is LaTeX, and this spells the defined operators, which are not written out.
  std::function<std::string(std::string_view name)> typeset_operator;
};

struct WrittenFormula {
  std::vector<std::string> assignments;  ///< They name their values `_t1`, `_t2`, ...
  std::string value;
  bool is_constant = false;  ///< The value holds no variable.
};

/// `variables` has the text of each of the language's variables. `free_constants`, if given, has a
/// text for each of the formula's own, from left to right, in place of its value.
/// Throws InputError if an operator has no form, or if the text is too long.
WrittenFormula write_formula(const ExportedModel& model, const Notation& notation,
                             const NameList& variables, const NameList& free_constants = {});

/// A real number, with the digits that read back to it.
std::string write_number(double value, const Notation& notation);

/// The runs of ASCII letters, digits and `_` in some code.
std::set<std::string> words_of(std::string_view code);

/// A distinct ASCII identifier for each name, as near to it as may be. None starts with `_`, and
/// none is a word of `reserved` or of a form that the model could use.
NameList identifiers(const NameList& names, std::string_view reserved, const ExportedModel& model,
                     const Notation& notation);

}  // namespace lawsmith
