#include "run/result.hpp"

#include <fmt/core.h>

#include <limits>
#include <nlohmann/json.hpp>
#include <type_traits>

#include "lawsmith/error.hpp"

namespace lawsmith::core {
namespace {

using Json = nlohmann::ordered_json;

// Each record lists its fields once, for both writing and reading. `Record` may be const.
template <class Record, class Field>
void for_each_field(Record& record, Field field) {
  using Type = std::remove_const_t<Record>;
  if constexpr (std::is_same_v<Type, Result>) {
    field("version", record.version);
    field("stopped", record.stopped);
    field("failure", record.failure);
    field("seconds", record.seconds);
    field("evaluations", record.evaluations);
    field("rows", record.rows);
    field("lines_left_out", record.lines_left_out);
    field("instruction_set", record.instruction_set);
    field("values", record.values);
    field("operators", record.operators);
    field("definitions", record.definitions);
    field("plugins", record.plugins);
    field("notes", record.notes);
    field("targets", record.targets);
  } else if constexpr (std::is_same_v<Type, TargetResult>) {
    field("name", record.name);
    field("inputs", record.inputs);
    field("chosen", record.chosen);
    field("selector", record.selector);
    field("noise", record.noise);
    field("front", record.front);
  } else if constexpr (std::is_same_v<Type, FrontRow>) {
    field("formula", record.formula);
    field("complexity", record.complexity);
    field("loss", record.loss);
    field("score", record.score);
    field("r2", record.r2);
    field("rmse", record.rmse);
    field("description_length", record.description_length);
    field("fitter", record.fitter);
  } else if constexpr (std::is_same_v<Type, SavedDefinition>) {
    field("head", record.head);
    field("formula", record.formula);
  } else if constexpr (std::is_same_v<Type, InputRange>) {
    field("name", record.name);
    field("lowest", record.lowest);
    field("highest", record.highest);
  } else {
    field("kind", record.kind);
    field("name", record.name);
    field("library", record.library);
  }
}

template <class T>
concept Plain = std::is_arithmetic_v<T> || std::is_same_v<T, std::string>;

template <class T>
Json write(const T& value) {
  if constexpr (Plain<T>) {
    return value;
  } else if constexpr (requires { value.has_value(); }) {
    return value ? write(*value) : Json();
  } else if constexpr (requires { value.begin(); }) {
    Json list = Json::array();
    for (const auto& item : value) list.push_back(write(item));
    return list;
  } else {
    Json object;
    if constexpr (std::is_same_v<T, Result>) object["format"] = run_format;
    for_each_field(value, [&](const char* key, const auto& field) { object[key] = write(field); });
    return object;
  }
}

/// An absent field keeps its default and an unknown one is ignored, so fields can be added.
template <class T>
void read(const Json& json, T& value) {
  if (json.is_null()) {
    if constexpr (std::is_same_v<T, double>) value = std::numeric_limits<double>::quiet_NaN();
  } else if constexpr (Plain<T>) {
    if (std::is_integral_v<T> && !json.is_number_integer()) {
      throw std::runtime_error("a whole number is expected");
    }
    json.get_to(value);
  } else if constexpr (requires { value.has_value(); }) {
    read(json, value.emplace());
  } else if constexpr (requires { value.begin(); }) {
    for (const Json& item : json) read(item, value.emplace_back());
  } else {
    for_each_field(value, [&](const char* key, auto& field) {
      if (json.contains(key)) read(json[key], field);
    });
  }
}

bool refuse_deep_nesting(int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
  constexpr int deepest = 32;
  if (depth > deepest) throw std::runtime_error("it is nested too deeply");
  return true;
}

}  // namespace

std::string to_json(const Result& result) {
  // Escaping all but ASCII keeps control characters in names away from a terminal.
  return write(result).dump(2, ' ', true, Json::error_handler_t::replace) + '\n';
}

Result result_from_json(const std::string& text, const std::string& file) {
  Result result;
  int format = 0;
  try {
    const Json json = Json::parse(text, refuse_deep_nesting);
    read(json.at("format"), format);
    if (format <= run_format) read(json, result);
  } catch (const std::exception& error) {
    throw InputError(fmt::format("{} is damaged: {}", file, error.what()));
  }
  if (format > run_format) {
    throw InputError(
        fmt::format("{} has format {}, and this Lawsmith reads up to format {}. Use a newer one.",
                    file, format, run_format));
  }
  if (result.targets.empty()) throw InputError(file + " is damaged: it has no target");
  return result;
}

}  // namespace lawsmith::core
