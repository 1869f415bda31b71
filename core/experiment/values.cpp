#include "experiment/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "base/strings.hpp"
#include "lawsmith/error.hpp"

namespace lawsmith::core {
namespace {

using Shape = Tree::Shape;

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

template <class T>
std::optional<T> parse_as(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

/// Also reads `1e6`, while a double still holds every integer.
std::optional<std::int64_t> parse_integer(std::string_view text) {
  if (const auto integer = parse_as<std::int64_t>(text)) return integer;
  const auto number = parse_as<double>(text);
  if (!number || std::trunc(*number) != *number || std::abs(*number) > 0x1p53) return std::nullopt;
  return static_cast<std::int64_t>(*number);
}

bool obeys(double value, const Rule& rule) {
  return rule.open ? value > rule.lowest && value < rule.highest
                   : value >= rule.lowest && value <= rule.highest && std::isfinite(value);
}

std::string within(std::string noun, const Rule& rule) {
  const bool low = std::isfinite(rule.lowest);
  const bool high = std::isfinite(rule.highest);
  if (low && high && !rule.open) {
    return fmt::format("{} from {} to {}", noun, rule.lowest, rule.highest);
  }
  if (low) noun += fmt::format(" {} {}", rule.open ? "above" : "of at least", rule.lowest);
  if (low && high) noun += " and";
  if (high) noun += fmt::format(" {} {}", rule.open ? "below" : "of at most", rule.highest);
  return noun;
}

std::string describe_text(const Rule& rule) {
  return rule.choices.empty() ? "text" : "one of " + join(rule.choices);
}

}  // namespace

bool read_flag(const Tree& value, std::string_view subject) {
  const auto among = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, value.text) != words.end();
  };
  if (among({"true", "True", "TRUE"})) return true;
  if (among({"false", "False", "FALSE"})) return false;
  value.reject(subject, "true or false");
}

std::int64_t read_integer(const Tree& value, std::string_view subject, const Rule& rule) {
  const auto integer = parse_integer(value.text);
  if (integer && obeys(static_cast<double>(*integer), rule)) return *integer;
  value.reject(subject, within("a whole number", rule));
}

double read_number(const Tree& value, std::string_view subject, const Rule& rule) {
  const auto number = parse_as<double>(value.text);
  if (number && obeys(*number, rule)) return *number;
  value.reject(subject, within("a number", rule));
}

std::string read_text(const Tree& value, std::string_view subject, const Rule& rule) {
  if (value.shape != Shape::scalar) value.reject(subject, describe_text(rule));
  if (!rule.choices.empty() && std::ranges::count(rule.choices, value.text) == 0) {
    value.place.fail(fmt::format("{} must be {}, not {}.{}", subject, describe_text(rule),
                                 in_quotes(value.text), did_you_mean(value.text, rule.choices)));
  }
  return value.text;
}

std::filesystem::path read_path(const Tree& value, std::string_view subject) {
  if (value.text.empty()) value.reject(subject, "a path");
  if (!value.place.source) return value.text;
  return value.place.source->folder / value.text;
}

std::span<const Tree> read_map(const Tree& value, std::string_view subject) {
  if (value.shape != Shape::map && value.shape != Shape::empty) {
    value.reject(subject, "a map of `name: value`");
  }
  return value.items;
}

Setting read_setting(const Tree& value, std::string_view subject, const Parameter& parameter) {
  const Rule& rule = parameter.rule;
  return std::visit(
      Overloaded{[&](bool) -> Setting { return read_flag(value, subject); },
                 [&](std::int64_t) -> Setting { return read_integer(value, subject, rule); },
                 [&](double) -> Setting { return read_number(value, subject, rule); },
                 [&](const std::string&) -> Setting { return read_text(value, subject, rule); },
                 [&](const NameList&) -> Setting {
                   NameList names;
                   for (const Tree& item : value.as_list()) {
                     names.push_back(read_text(item, subject, rule));
                   }
                   return names;
                 },
                 [&](const NumberMap&) -> Setting {
                   NumberMap numbers;
                   for (const Tree& item : read_map(value, subject)) {
                     numbers[item.key] =
                         read_number(item, fmt::format("{}.{}", subject, item.key), rule);
                   }
                   return numbers;
                 }},
      parameter.fallback);
}

Tree to_tree(const Setting& setting) {
  return std::visit(
      Overloaded{[](const auto& value) { return Tree::scalar(fmt::format("{}", value)); },
                 [](const NameList& names) { return Tree::list(names); },
                 [](const NumberMap& numbers) {
                   Tree map{Shape::map};
                   for (const auto& [name, number] : numbers)
                     map.child(name).assign(to_tree(number));
                   return map;
                 }},
      setting);
}

std::string describe_values(const Parameter& parameter) {
  const Rule& rule = parameter.rule;
  return std::visit(
      Overloaded{[](bool) { return std::string("true or false"); },
                 [&](std::int64_t) { return within("a whole number", rule); },
                 [&](double) { return within("a number", rule); },
                 [&](const std::string&) { return describe_text(rule); },
                 [&](const NameList&) { return "a list, each " + describe_text(rule); },
                 [&](const NumberMap&) { return within("a map from a name to a number", rule); }},
      parameter.fallback);
}

}  // namespace lawsmith::core
