#include "cli/flags.hpp"

#include "base/strings.hpp"

namespace lawsmith::cli {
namespace {

using core::Place;
using core::Tree;

struct KeyFlag {
  Flag flag;
  std::string key;
  bool is_list = false;
};

std::vector<KeyFlag> key_flags() {
  return {
      {{"target", "COLUMN",
        "the column to explain, by default the last numeric one; may be repeated", true},
       "data.target"},
      {{"encoding", "NAME", "the table's encoding, such as cp932; by default UTF-8"},
       "data.encoding"},
      {{"fitters", "A,B", "the fitters to run, in order"}, "fitters", true},
      {{"time", "SECONDS", "stop after this long"}, "budget.seconds"},
      {{"evaluations", "N", "stop after N evaluations, instead of the default time"},
       "budget.evaluations"},
      {{"seed", "N", "the seed of every random choice"}, "seed"},
      {{"threads", "N", "how many threads to use; 0 is every core"}, "threads"},
  };
}

}  // namespace

Flag plugin_flag() {
  return {"plugin", "PATH", "also load this library, or this folder of them; may be repeated",
          true};
}

core::Registry load_registry(const Arguments& arguments) {
  core::Registry registry(arguments.installation);
  for (const std::string& path : arguments.all("plugin")) registry.load(path);
  return registry;
}

std::vector<Flag> experiment_flags() {
  std::vector<Flag> flags;
  for (const KeyFlag& each : key_flags()) flags.push_back(each.flag);
  flags.push_back(plugin_flag());
  flags.push_back({"set", "KEY=VALUE",
                   "set any key, such as constraints.max_size=20 or fitters.NAME.PARAMETER=3; "
                   "may be repeated",
                   true});
  return flags;
}

void apply_flags(const Arguments& arguments, core::Document& document) {
  for (const auto& [flag, key, is_list] : key_flags()) {
    const std::vector<std::string> texts = arguments.all(flag.name);
    if (texts.empty()) continue;
    const Place place = Place::of_flag("--" + flag.name);
    document.set(key, is_list            ? Tree::list(core::split(texts[0], ','), place)
                      : texts.size() > 1 ? Tree::list(texts, place)
                                         : Tree::scalar(texts[0], place));
  }
  for (const std::string& assignment : arguments.all("set")) {
    document.set_from_text(assignment, Place::of_flag("--set"));
  }
  for (const std::string& path : arguments.all("plugin")) {
    document.append("plugins", Tree::scalar(path, Place::of_flag("--plugin")));
  }
}

}  // namespace lawsmith::cli
