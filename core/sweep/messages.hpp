// What passes between the process that writes a sweep and those that search.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lawsmith/archive.hpp"

namespace lawsmith::core::sweep {

struct Assignment {
  std::uint64_t run = 0;
  std::string checkpoint;  ///< Encoded; empty for a new run.

  void persist(Archive& archive) { archive(run, checkpoint); }
};

struct Event {
  /// The last three end a run. One that was `abandoned` is left for `resume`.
  enum class Kind : std::uint8_t { began, saved, finished, failed, abandoned };

  std::uint64_t run = 0;
  Kind kind = Kind::began;
  std::string content;  ///< A checkpoint, the result, or the cause of a failure.
  std::string experiment;
  std::string table;
  std::string sample;  ///< Encoded; empty if the run keeps none.

  [[nodiscard]] bool is_last() const { return kind >= Kind::finished; }
  void persist(Archive& archive) { archive(run, kind, content, experiment, table, sample); }
};

/// From a rank to the leader.
struct Bulletin {
  std::vector<Event> events;
  std::uint64_t free = 0;  ///< How many more runs it can take.
  bool is_idle = false;
  bool is_interrupted = false;

  void persist(Archive& archive) { archive(events, free, is_idle, is_interrupted); }
};

/// The answer to each bulletin.
struct Orders {
  std::vector<Assignment> assignments;
  bool stop = false;    ///< The runs that are going must save and end.
  bool retire = false;  ///< The rank sends no more bulletins.

  void persist(Archive& archive) { archive(assignments, stop, retire); }
};

}  // namespace lawsmith::core::sweep
