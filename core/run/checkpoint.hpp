#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cluster/ranks.hpp"
#include "run/dataset.hpp"
#include "run/result.hpp"
#include "search/snapshot.hpp"

namespace lawsmith::core {

inline constexpr std::size_t max_checkpoint_megabytes = 1024;

struct ColumnDigest {
  std::string name;
  std::string digest;  ///< Of its values in the rows that are used.
};

/// What a run needs to go on. Every later release can read all of it but the snapshots' states.
struct Checkpoint {
  std::string table;  ///< Its path from the run folder; empty if it was no ordinary file.
  std::size_t rows = 0;
  std::vector<ColumnDigest> columns;  ///< Empty if they are unknown.
  std::vector<PluginUse> plugins;
  std::string build;  ///< The states are of use only where both tags are the same.
  std::string settings;
  std::vector<Snapshot> searches;  ///< One for each target.
};

std::string encode(const Checkpoint& checkpoint);
/// Throws InputError, naming `file`, if the bytes are damaged or of a newer format.
Checkpoint decode_checkpoint(std::string_view bytes, const std::string& file);
/// Puts before the body of a file the line that gives its format and checksum.
std::string seal_checkpoint(std::string_view body);

/// As much of a checkpoint as a result gives: its fronts, counters and plugins.
Checkpoint checkpoint_from(const Result& result);

std::vector<ColumnDigest> digest_columns(const Dataset& data, const DataSpec& spec);
/// How the data of `now` differ from those that were `saved`, if they do.
std::optional<std::string> change_of_data(const Checkpoint& saved, const Checkpoint& now);

/// Its data, plugins, build and settings, for ranks to compare.
std::vector<Trait> traits_of(const Checkpoint& identity);

/// These leave out the states. They are defined beside the JSON of a Result.
std::string to_json(const Checkpoint& checkpoint);
Checkpoint checkpoint_from_json(std::string_view text);

}  // namespace lawsmith::core
