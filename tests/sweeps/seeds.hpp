#pragma once

#include <chrono>
#include <thread>

#include "support/workspace.hpp"

namespace lawsmith::test {

/// Adds seeds.yaml: six runs on law.csv, which take a while since they cannot stop early.
struct SixSeeds : Workspace {
  explicit SixSeeds(const std::string& evaluations) {
    write("seeds.yaml",
          "data: {file: law.csv}\noperators: [add, mul, div]\nfitters: [evolutionary]\n"
          "checkpoint_seconds: 0.02\nsweep: {seed: [1, 2, 3, 4, 5, 6]}\n"
          "budget: {stop_early: false, evaluations: " +
              evaluations + "}\n");
  }

  void wait_for(const std::string& file) const {
    for (int tries = 0; !std::filesystem::exists(*this / file); ++tries) {
      if (tries == 30'000) FAIL(file + " never came");
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
  }
};

/// What a sweep prints with `--json` about its runs, but for their times.
inline nlohmann::json findings(nlohmann::json sweep) {
  for (auto& run : sweep["runs"]) run.erase("seconds");
  return sweep["runs"];
}

}  // namespace lawsmith::test
