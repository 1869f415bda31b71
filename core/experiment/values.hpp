#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "experiment/tree.hpp"
#include "lawsmith/parameters.hpp"

// Typed values from trees. Each reader throws InputError, calling the value `subject`.
namespace lawsmith::core {

bool read_flag(const Tree& value, std::string_view subject);
std::int64_t read_integer(const Tree& value, std::string_view subject, const Rule& rule);
double read_number(const Tree& value, std::string_view subject, const Rule& rule);
std::string read_text(const Tree& value, std::string_view subject, const Rule& rule = {});
/// A relative path is taken from the folder of the file that holds it.
std::filesystem::path read_path(const Tree& value, std::string_view subject);
/// The items of a map; an empty value has none.
std::span<const Tree> read_map(const Tree& value, std::string_view subject);
Setting read_setting(const Tree& value, std::string_view subject, const Parameter& parameter);

Tree to_tree(const Setting& setting);
/// What a parameter accepts: "a whole number from 1 to 8".
std::string describe_values(const Parameter& parameter);

}  // namespace lawsmith::core
