#include "experiment/tree.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/strings.hpp"
#include "lawsmith/error.hpp"

namespace lawsmith::core {

Place Place::of_flag(std::string name) {
  return {std::make_shared<const Source>(Source{.name = std::move(name)})};
}

void Place::fail(std::string_view message) const {
  if (!source) throw InputError(std::string(message));
  if (!source->is_file) throw InputError(fmt::format("{}: {}", source->name, message));
  throw InputError(fmt::format("{}:{}:{}: {}", source->name, line, column, message));
}

Tree Tree::scalar(std::string text, Place place) {
  return {Shape::scalar, std::move(place), std::move(text)};
}

Tree Tree::list(const std::vector<std::string>& texts, const Place& place) {
  Tree tree{Shape::list, place};
  for (const std::string& item : texts) tree.items.push_back(scalar(item, place));
  return tree;
}

Tree& Tree::child(const std::string& name, const Place& origin) {
  if (shape != Shape::map) assign({Shape::map, origin});
  const auto found = std::ranges::find(items, name, &Tree::key);
  if (found != items.end()) return *found;
  return items.emplace_back(Tree{.place = origin, .key = name, .key_place = origin});
}

void Tree::assign(Tree value) {
  value.key = std::move(key);
  value.key_place = std::move(key_place);
  *this = std::move(value);
}

std::span<const Tree> Tree::as_list() const {
  if (shape == Shape::list) return items;
  return {this, 1};
}

bool Tree::is_default() const {
  return place.is_default() && std::ranges::all_of(items, &Tree::is_default);
}

void Tree::reject(std::string_view subject, std::string_view expected) const {
  const std::string found = shape == Shape::scalar ? in_quotes(text)
                            : shape == Shape::list ? "a list"
                            : shape == Shape::map  ? "a map"
                                                   : "empty";
  place.fail(fmt::format("{} must be {}, not {}.", subject, expected, found));
}

}  // namespace lawsmith::core
