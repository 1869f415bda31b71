#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace lawsmith::core {

struct SavedFormula {
  std::string formula;
  std::string fitter;
};

/// What a search needs to go on in another process.
struct Snapshot {
  std::uint64_t evaluations = 0;
  double seconds = 0;
  std::vector<SavedFormula> front;
  /// The rounds and their tasks, which only the same code on the same problem can read. Without
  /// it, a search starts from `front`, scored again.
  std::string state;
};

}  // namespace lawsmith::core
