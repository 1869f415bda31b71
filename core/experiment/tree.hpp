#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lawsmith::core {

/// A file or a flag that gives settings.
struct Source {
  std::string name;
  std::filesystem::path folder;  ///< Relative paths start here.
  bool is_file = false;
  bool is_default = false;
};

struct Place {
  std::shared_ptr<const Source> source;  ///< Null for what the host filled in.
  int line = 0;                          ///< Both count from 1.
  int column = 0;

  static Place of_flag(std::string name);
  [[nodiscard]] bool is_default() const { return !source || source->is_default; }
  /// Throws InputError: "welds.yaml:12:7: message".
  [[noreturn]] void fail(std::string_view message) const;
};

/// A YAML value that remembers where it was written. A map's keys are unique.
struct Tree {
  enum class Shape : std::uint8_t { empty, scalar, list, map };

  Shape shape = Shape::empty;
  Place place;
  std::string text;         ///< Of a scalar.
  std::vector<Tree> items;  ///< Of a list or a map.
  std::string key;          ///< Of an item of a map.
  Place key_place;

  static Tree scalar(std::string text, Place place = {});
  static Tree list(const std::vector<std::string>& texts, const Place& place = {});

  /// The item with this key, which is added if need be. Anything but a map becomes an empty one.
  Tree& child(const std::string& name, const Place& origin = {});
  /// Takes another's value, and keeps its own key.
  void assign(Tree value);
  /// The items of a list. A lone value counts as a list of one.
  [[nodiscard]] std::span<const Tree> as_list() const;
  /// Whether the user wrote no part of it.
  [[nodiscard]] bool is_default() const;
  /// Throws InputError: "`subject` must be `expected`, not ...".
  [[noreturn]] void reject(std::string_view subject, std::string_view expected) const;
};

}  // namespace lawsmith::core
