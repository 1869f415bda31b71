#include "run/result.hpp"

#include <fmt/core.h>

#include <limits>
#include <nlohmann/json.hpp>
#include <type_traits>

#include "base/strings.hpp"
#include "lawsmith/error.hpp"
#include "run/checkpoint.hpp"

namespace lawsmith::core {
namespace {

using Json = nlohmann::ordered_json;

/// Marks a field that is left out of the JSON while it is empty.
constexpr bool if_any = true;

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
    field("test_rows", record.test_rows, if_any);
    field("lines_left_out", record.lines_left_out);
    field("cluster", record.cluster, if_any);
    field("instruction_set", record.instruction_set);
    field("encoding", record.encoding);
    field("values", record.values);
    field("operators", record.operators);
    field("definitions", record.definitions);
    field("plugins", record.plugins);
    field("notes", record.notes);
    field("targets", record.targets);
  } else if constexpr (std::is_same_v<Type, TargetResult>) {
    field("name", record.name);
    field("unit", record.unit, if_any);
    field("inputs", record.inputs);
    field("dropped_inputs", record.dropped_inputs, if_any);
    field("category", record.category, if_any);
    field("stopped", record.stopped, if_any);
    field("chosen", record.chosen);
    field("selector", record.selector);
    field("noise", record.noise);
    field("trajectory_error", record.trajectory_error, if_any);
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
    field("test_loss", record.test_loss, if_any);
    field("test_r2", record.test_r2, if_any);
    field("constants", record.constants, if_any);
    field("confounded", record.confounded, if_any);
    field("parts", record.parts, if_any);
  } else if constexpr (std::is_same_v<Type, StatedConstant>) {
    field("name", record.name);
    field("value", record.value);
    field("error", record.error, if_any);
    field("unit", record.unit, if_any);
    field("by_category", record.by_category, if_any);
    field("errors_by_category", record.errors_by_category, if_any);
  } else if constexpr (std::is_same_v<Type, Traffic>) {
    field("ranks", record.ranks);
    field("rounds", record.rounds);
    field("bytes", record.bytes);
    field("mean_busy", record.mean_busy);
    field("longest_busy", record.longest_busy);
    field("leader_alone", record.leader_alone);
    field("leader_waiting", record.leader_waiting);
  } else if constexpr (std::is_same_v<Type, Category>) {
    field("name", record.name);
    field("labels", record.labels);
  } else if constexpr (std::is_same_v<Type, SavedDefinition>) {
    field("head", record.head);
    field("formula", record.formula);
  } else if constexpr (std::is_same_v<Type, InputRange>) {
    field("name", record.name);
    field("lowest", record.lowest);
    field("highest", record.highest);
    field("unit", record.unit, if_any);
  } else if constexpr (std::is_same_v<Type, Checkpoint>) {
    field("table", record.table);
    field("rows", record.rows);
    field("columns", record.columns);
    field("plugins", record.plugins);
    field("build", record.build);
    field("settings", record.settings);
    field("searches", record.searches);
  } else if constexpr (std::is_same_v<Type, ColumnDigest>) {
    field("name", record.name);
    field("digest", record.digest);
  } else if constexpr (std::is_same_v<Type, Snapshot>) {
    field("evaluations", record.evaluations);
    field("seconds", record.seconds);
    field("front", record.front);
  } else if constexpr (std::is_same_v<Type, SavedFormula>) {
    field("formula", record.formula);
    field("fitter", record.fitter);
  } else {
    field("kind", record.kind);
    field("name", record.name);
    field("library", record.library);
  }
}

template <class T>
concept Plain = std::is_arithmetic_v<T> || std::is_same_v<T, std::string>;

template <class T>
bool is_empty(const T& value) {
  if constexpr (requires { value.has_value(); }) return !value.has_value();
  if constexpr (requires { value.empty(); }) return value.empty();
  return false;
}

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
    for_each_field(value, [&](const char* key, const auto& field, bool may_be_left_out = false) {
      if (!may_be_left_out || !is_empty(field)) object[key] = write(field);
    });
    return object;
  }
}

/// An absent field keeps its default and an unknown one is ignored, so fields can be added.
template <class T>
void read(const Json& json, T& value) {
  if (json.is_null()) {
    if constexpr (std::is_same_v<T, double> || std::is_same_v<T, std::optional<double>>)
      value = std::numeric_limits<double>::quiet_NaN();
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
    for_each_field(value, [&](const char* key, auto& field, bool /*may_be_left_out*/ = false) {
      if (json.contains(key)) read(json[key], field);
    });
  }
}

bool refuse_deep_nesting(int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
  constexpr int deepest = 32;
  if (depth > deepest) throw std::runtime_error("it is nested too deeply");
  return true;
}

/// The path comes from the run folder, and the user may paste it into a shell.
std::string shell_word(const std::string& text) {
  constexpr std::string_view plain =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+./";
  if (text.find_first_not_of(plain) == std::string::npos) return text;
  return fmt::format("'{}'", join(split(text, '\''), "'\\''"));
}

}  // namespace

std::string how_to_load(const PluginUse& use) {
  return "Loading a plugin runs its code; if you trust it, add --plugin " + shell_word(use.library);
}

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
  if (format > run_format) refuse_newer_format(file, format);
  if (result.targets.empty()) throw InputError(file + " is damaged: it has no target");
  return result;
}

void refuse_newer_format(const std::string& file, int format) {
  throw InputError(
      fmt::format("{} has format {}, and this Lawsmith reads up to format {}. Use a newer one.",
                  file, format, run_format));
}

std::string to_json(const Checkpoint& checkpoint) {
  return write(checkpoint).dump(-1, ' ', true, Json::error_handler_t::replace);
}

Checkpoint checkpoint_from_json(std::string_view text) {
  Checkpoint checkpoint;
  read(Json::parse(text, refuse_deep_nesting), checkpoint);
  return checkpoint;
}

}  // namespace lawsmith::core
