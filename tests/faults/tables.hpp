#pragma once

#include <cmath>
#include <string>

#include "support/simulated.hpp"
#include "support/workspace.hpp"

namespace lawsmith::test {

/// The result of `fit` on this table, which is left in t.csv. Its run folder is r.
inline nlohmann::json fit_table(const Workspace& here, const std::string& table, Words flags = {}) {
  here.write("t.csv", table);
  std::filesystem::remove_all(here / "r");
  flags.insert(flags.begin(), {"fit", "t.csv", "--out", "r", "--evaluations", "20000"});
  return here.result(flags);
}

/// What the last `fit_table` predicts for its own table.
inline std::vector<double> predicted(const Workspace& here) {
  return predictions(here.run({"predict", "r", "t.csv"}));
}

inline const nlohmann::json& front_of(const nlohmann::json& result) {
  return result.at("targets").at(0).at("front");
}

}  // namespace lawsmith::test
