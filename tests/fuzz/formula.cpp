// Any text is either refused, or read as a formula that prints and reads back the same.
// Sources: sdk/src/text/*.cpp sdk/src/definition/*.cpp sdk/src/language.cpp sdk/src/error.cpp
// Sources: sdk/src/expression.cpp sdk/src/real_numbers.cpp sdk/src/instruction_set.cpp

#include <cstdint>
#include <stdexcept>

#include "lawsmith/error.hpp"
#include "lawsmith/text.hpp"

namespace lawsmith {
namespace {

Language fuzzed_language() {
  return {{{.name = "add", .arity = 2, .role = Role::sum},
           {.name = "sub", .arity = 2, .role = Role::difference},
           {.name = "mul", .arity = 2, .role = Role::product},
           {.name = "div", .arity = 2, .role = Role::quotient},
           {.name = "pow", .arity = 2, .role = Role::power},
           {.name = "neg", .role = Role::negation},
           {.name = "square", .role = Role::fixed_power, .facts = {.exponent = 2}},
           {.name = "sqrt", .role = Role::fixed_power, .facts = {.exponent = 0.5}},
           {.name = "exp", .role = Role::exponential},
           {.name = "min", .arity = 2},
           {.name = "if", .arity = 3}},
          {},
          {"x", "y", "θ", "exp", "flow rate", "a`b", "2"}};
}

void check_formula(std::string_view text) {
  static const Language language = fuzzed_language();
  Expression formula;
  try {
    formula = parse(text, language);
  } catch (const InputError&) {
    return;
  }
  // Printing may add brackets, which could take a larger formula past the limit on nesting.
  if (formula.size() > max_formula_nesting / 2) return;
  const std::string printed = print(formula, language);
  if (parse(printed, language) != formula) throw std::logic_error("misprinted as " + printed);
}

}  // namespace
}  // namespace lawsmith

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  lawsmith::check_formula({reinterpret_cast<const char*>(data), size});
  return 0;
}
