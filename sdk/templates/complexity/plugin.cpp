#include <lawsmith/complexity.hpp>

LAWSMITH_PLUGIN(plugin) {
  plugin.add_complexity("@NAME@", [](lawsmith::ExpressionView formula, const auto& language) {
    int size = 0;  // Every node counts, but for products.
    for (const auto& node : formula) size += language.role(node) != lawsmith::Role::product;
    return size;
  });
}
