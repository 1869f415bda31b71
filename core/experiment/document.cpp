#include "experiment/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/files.hpp"
#include "base/strings.hpp"
#include "experiment/axes.hpp"
#include "experiment/keys.hpp"
#include "experiment/unknown_key.hpp"
#include "experiment/values.hpp"
#include "experiment/yaml.hpp"
#include "lawsmith/error.hpp"

namespace lawsmith::core {
namespace {

constexpr std::size_t max_extended_files = 16;

[[noreturn]] void reject_key(const std::string& path, const Place& place) {
  const auto last_part = [](const std::string& text) { return text.substr(text.rfind('.') + 1); };
  NameList names;
  for (const Key& key : composing_keys()) names.push_back(key.path);
  for (const Key& key : experiment_keys()) {
    // The right name in the wrong section is nearer than any spelling.
    if (last_part(key.path) == last_part(path)) {
      names = {key.path};
      break;
    }
    names.push_back(key.path);
    names.push_back(split(key.path, '.').front());
  }
  throw UnknownKey(path, place, did_you_mean(path, names));
}

/// The key that `validation: VALUE` is short for.
std::string validation_key(const Tree& value) {
  if (value.text == "true" || value.text == "false") {
    value.reject("validation", "a share of the rows, such as 0.2, or a file");
  }
  const bool is_number = value.text.find_first_not_of("0123456789.eE+-%") == std::string::npos;
  return is_number ? "validation.share" : "validation.file";
}

/// The parameters of the component called `name`, in a key's value.
Tree& parameters_of(const std::string& name, Tree& value, const Key& key, const Place& place) {
  if (key.holds == Holds::component && value.shape != Tree::Shape::list) {
    if (chosen_name(value) != name) value = {};
    return value.child(name, place);
  }
  if (value.shape != Tree::Shape::list) value = {Tree::Shape::list, value.place, {}, {value}};
  NameList names;
  for (Tree& item : value.items) {
    if (chosen_name(item) == name) return item.child(name, place);
    names.emplace_back(chosen_name(item));
  }
  if (key.holds == Holds::component) return (value = {}).child(name, place);
  place.fail(
      fmt::format("{} does not list {}.{}", key.path, in_quotes(name), did_you_mean(name, names)));
}

/// The file, and after it those that it extends.
std::vector<Tree> read_chain(fs::path file, bool is_default) {
  std::vector<Tree> chain;
  std::vector<fs::path> files;
  while (true) {
    const Source source{file.string(), file.parent_path(), true, is_default};
    chain.push_back(
        parse_yaml(read_file(file, max_yaml_megabytes), std::make_shared<const Source>(source)));
    files.push_back(file);
    const auto items = read_map(chain.back(), "an experiment");
    const auto base = std::ranges::find(items, "extends", &Tree::key);
    if (base == items.end()) return chain;

    file = read_path(*base, "extends");
    std::error_code unreadable;
    if (!fs::is_regular_file(file, unreadable))
      base->place.fail(fmt::format("there is no file {} to extend.", file.string()));
    const auto is_it = [&](const fs::path& other) { return equivalent(file, other, unreadable); };
    if (std::ranges::any_of(files, is_it))
      base->place.fail(fmt::format("{} would extend itself.", file.string()));
    if (files.size() == max_extended_files) {
      base->place.fail(
          fmt::format("past the limit of {} files in a chain of `extends`.", max_extended_files));
    }
  }
}

}  // namespace

Document::Document(const Installation& installation) {
  merge_file(installation.default_experiment(), true);
}

void Document::merge_file(const fs::path& file) { merge_file(file, false); }

void Document::merge_file(const fs::path& file, bool is_default) {
  const std::vector<Tree> chain = read_chain(file, is_default);
  for (auto root = chain.rbegin(); root != chain.rend(); ++root) {
    for (const Tree& item : root->items) {
      if (item.key.find('.') != std::string::npos) {
        item.key_place.fail(
            fmt::format("in a file, write {} as nested keys.", in_quotes(item.key)));
      }
      if (item.key != "extends" && item.key != sweep_key) merge(item.key, item, item.key_place);
    }
    // Last, so that it overrides the plain keys of its own file.
    const auto sweep = std::ranges::find(root->items, sweep_key, &Tree::key);
    if (sweep != root->items.end()) set(sweep_key, *sweep);
  }
}

void Document::merge(const std::string& path, Tree value, const Place& named_at) {
  if (path == "validation" && value.shape == Tree::Shape::scalar) {
    const std::string key = validation_key(value);
    erase("validation.share");
    erase("validation.file");
    return merge(key, std::move(value), named_at);
  }
  const auto keys = experiment_keys();
  if (std::ranges::count(keys, path, &Key::path) > 0) {
    if (find(sweep_key) != nullptr) hold_fixed(values_[sweep_key], path, value);
    values_[path] = std::move(value);
    return;
  }
  if (std::ranges::none_of(keys, [&](const Key& key) { return lies_under(key.path, path); })) {
    reject_key(path, named_at);
  }
  for (const Tree& item : read_map(value, path)) merge(path + '.' + item.key, item, item.key_place);
}

void Document::set(const std::string& path, Tree value) {
  const Place place = value.place;
  if (path == "extends") place.fail("only a file can extend another.");
  if (path == sweep_key && value.shape == Tree::Shape::empty) return erase(sweep_key);
  if (path == sweep_key || lies_under(path, sweep_key))
    return add_axes(values_[sweep_key], path, value);
  for (const Key& key : experiment_keys()) {
    if (!lies_under(path, key.path)) continue;
    if (find(sweep_key) != nullptr && hold_fixed(values_[sweep_key], path, value)) return;
    Tree* part = &values_[key.path];
    bool names_component = key.holds != Holds::value;
    for (const std::string& step : split(path.substr(key.path.size() + 1), '.')) {
      part = std::exchange(names_component, false) ? &parameters_of(step, *part, key, place)
                                                   : &part->child(step, place);
    }
    part->assign(std::move(value));
    return;
  }
  merge(path, std::move(value), place);
}

void Document::set_from_text(const std::string& assignment, const Place& place) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) {
    place.fail(fmt::format("expected key.path=value, not {}.", in_quotes(assignment)));
  }
  const std::string path = assignment.substr(0, equals);
  if (split(path, '.').size() > max_yaml_depth) reject_key(path, place);
  Tree value = parse_yaml(assignment.substr(equals + 1), place.source);
  value.place = place;
  set(path, std::move(value));
}

void Document::append(const std::string& key, Tree item) {
  Tree list{Tree::Shape::list, item.place};
  if (const Tree* old = find(key)) list.items.assign(old->as_list().begin(), old->as_list().end());
  if (find(sweep_key) != nullptr) append_to_each(values_[sweep_key], key, item);
  list.items.push_back(std::move(item));
  values_[key] = std::move(list);
}

const Tree* Document::find(const std::string& key) const {
  const auto found = values_.find(key);
  return found == values_.end() ? nullptr : &found->second;
}

std::string Document::to_yaml() const {
  Tree root;
  for (const Key& key : experiment_keys()) {
    const Tree* value = find(key.path);
    if (value == nullptr) continue;
    Tree* part = &root;
    for (const std::string& step : split(key.path, '.')) part = &part->child(step);
    part->assign(*value);
  }
  return core::to_yaml(root) + '\n';
}

}  // namespace lawsmith::core
