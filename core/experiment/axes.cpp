#include "experiment/axes.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "experiment/yaml.hpp"

namespace lawsmith::core {
namespace {

constexpr std::size_t max_axes = 64;

}  // namespace

bool lies_under(std::string_view path, std::string_view parent) {
  return path.starts_with(parent) && path.substr(parent.size()).starts_with('.');
}

void add_axes(Tree& axes, const std::string& path, const Tree& value) {
  if (value.shape == Tree::Shape::map && !value.items.empty()) {
    for (const Tree& item : value.items) add_axes(axes, path + '.' + item.key, item);
    return;
  }
  if (path == sweep_key) value.reject(path, "a map of `key.path: [values]`");
  if (value.shape != Tree::Shape::list) value.reject(path, "a list of values");
  if (value.items.empty()) value.place.fail(path + " lists no value.");
  const std::string key = path.substr(path.find('.') + 1);
  if (key == sweep_key || lies_under(key, sweep_key) || split(key, '.').size() > max_yaml_depth)
    value.place.fail(in_quotes(key) + " cannot be swept.");
  axes.child(key, value.place).assign(value);
  if (axes.items.size() > max_axes)
    value.place.fail("past the limit of " + counted(max_axes, "key") + " in a sweep.");
}

bool hold_fixed(Tree& axes, const std::string& path, const Tree& value) {
  const auto sets_it = [&](const Tree& axis) {
    return axis.key == path || lies_under(path, axis.key);
  };
  if (std::ranges::none_of(axes.items, sets_it)) return false;
  axes.child(path, value.place).assign({Tree::Shape::list, value.place, {}, {value}});
  return true;
}

void append_to_each(Tree& axes, const std::string& path, const Tree& item) {
  const auto axis = std::ranges::find(axes.items, path, &Tree::key);
  if (axis == axes.items.end()) return;
  for (Tree& value : axis->items) {
    if (value.shape != Tree::Shape::list) value = {Tree::Shape::list, value.place, {}, {value}};
    value.items.push_back(item);
  }
}

}  // namespace lawsmith::core
