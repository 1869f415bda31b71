#pragma once

#include "lawsmith/language.hpp"
#include "report/html.hpp"

namespace lawsmith::core {

/// `left = formula` in MathML Core. That breaks no lines, so each term is a `<math>` of its own.
Html typeset(const std::string& left, ExpressionView formula, const Language& language);

}  // namespace lawsmith::core
