#include <lawsmith/complexity.hpp>

using namespace lawsmith;

LAWSMITH_PLUGIN(plugin) {
  plugin.add_complexity("dear_constants", [](ExpressionView formula, const Language&) {
    return formula.size() + 2 * count_free_constants(formula);
  });
}
