#pragma once

#include <chrono>
#include <memory>
#include <thread>

#include "support/simulated.hpp"
#include "support/workspace.hpp"

namespace lawsmith::test {

/// A workspace with t.csv, on which the default fitters keep finding things for a long time.
struct Noisy : Workspace {
  Noisy() {
    write("t.csv", Simulation{.law = "a*sin(b*c)/(1 + exp(d - a)) + log(b + c*d)",
                              .rows = 100,
                              .additive_noise = 0.01}
                       .csv());
  }

  static Words fit(const std::string& folder, int evaluations, Words more = {}) {
    more.insert(more.begin(), {"fit", "t.csv", "--out", folder, "--set", "budget.stop_early=false",
                               "--evaluations", std::to_string(evaluations)});
    return more;
  }

  [[nodiscard]] std::unique_ptr<Process> start(Words words) const {
    words.insert(words.begin(), lawsmith_program);
    return std::make_unique<Process>(words, path());
  }

  /// Returns once the checkpoint holds the state of some tasks.
  void await_progress(const std::string& folder) const {
    const auto has_progress = [&] {
      std::error_code absent;
      return std::filesystem::file_size(*this / folder / "checkpoint", absent) > 20'000 && !absent;
    };
    for (int i = 0; i < 20'000 && !has_progress(); ++i)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }

  /// Runs the program from a shell, after the given words.
  Outcome shell(const std::string& before, const std::string& arguments) const {
    return Process({"bash", "-c", before + " '" + lawsmith_program + "' " + arguments}, path())
        .wait();
  }
};

inline void check_same_end(const nlohmann::json& resumed, const nlohmann::json& straight) {
  CHECK(resumed["targets"] == straight["targets"]);
  CHECK(resumed["evaluations"] == straight["evaluations"]);
}

}  // namespace lawsmith::test
