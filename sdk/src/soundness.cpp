#include "lawsmith/soundness.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "lawsmith/error.hpp"

namespace lawsmith {
namespace {

bool is_exact_number(const Constant& constant) {
  const auto number = constant.as<ExactNumber>();
  return std::isfinite(number.value) && number.denominator > 0 &&
         number.numerator > std::numeric_limits<std::int64_t>::min() &&
         (number.pi_power == 0 || number.pi_power == 1);
}

bool is_known_node(const Node& node, const Language& language) {
  if (node.is_operation())
    return node.index < language.known().size() && language[node.index].arity == node.arity;
  if (node.arity != 0) return false;
  if (node.is_exact()) return !language.is_real() || is_exact_number(node.constant);
  return node.is_free() || (node.is_variable() && node.index < language.variables().size());
}

}  // namespace

void require_sound(bool condition) {
  if (!condition) throw InputError("the saved state is not one that a search can reach");
}

bool is_well_formed(ExpressionView formula, const Language& language) {
  std::vector<std::size_t> sizes;
  for (const Node& node : formula) {
    if (!is_known_node(node, language) || sizes.size() < node.arity) return false;
    std::size_t size = 1;
    for (std::size_t i = 0; i < node.arity; ++i, sizes.pop_back()) size += sizes.back();
    if (size != node.size) return false;
    sizes.push_back(size);
  }
  return sizes.size() == 1 && formula.size() <= max_nodes;
}

bool are_well_formed(std::span<const Expression> formulas, const Language& language) {
  return std::ranges::all_of(
      formulas, [&](const Expression& formula) { return is_well_formed(formula, language); });
}

bool is_bool(const bool& restored) {
  unsigned char byte = 0;
  std::memcpy(&byte, &restored, 1);
  return byte <= 1;
}

}  // namespace lawsmith
