// A Document keeps its sweep under `sweep_key`, as a map from dotted paths to lists: the axes.
#pragma once

#include <string>
#include <string_view>

#include "experiment/tree.hpp"

namespace lawsmith::core {

inline constexpr const char* sweep_key = "sweep";

/// Whether `path` is `parent`, a dot, and more.
bool lies_under(std::string_view path, std::string_view parent);

/// Adds or replaces the axes that `value` gives for `path`, which is `sweep` or lies under it.
void add_axes(Tree& axes, const std::string& path, const Tree& value);
/// If the sweep sets `path`, makes `value` the only one there, and returns true.
bool hold_fixed(Tree& axes, const std::string& path, const Tree& value);
/// If `path` is an axis, adds `item` to each of its values.
void append_to_each(Tree& axes, const std::string& path, const Tree& item);

}  // namespace lawsmith::core
