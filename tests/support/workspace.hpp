#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/process.hpp"

namespace lawsmith::test {

using Words = std::vector<std::string>;

/// A folder with law.csv, in which y = 2.5*a^(3/2)/b on 24 rows.
struct Workspace : TempFolder {
  Workspace();

  Outcome run(const Words& words) const { return run_lawsmith(*this, words); }
  /// What a successful run prints with `--json`.
  nlohmann::json result(Words words) const;
  /// Requires the exit status of bad input, and one line on stderr that holds each of the parts.
  void refuses(const Words& words, const Words& parts) const;
};

nlohmann::json chosen_row(const nlohmann::json& result);
std::string chosen_formula(const nlohmann::json& result);
/// The values that `predict` printed.
std::vector<double> predictions(const Outcome& outcome);
/// The path of a library built from libraries/NAME.cpp.
std::string library(const std::string& name);
void check_holds(const std::string& text, const std::string& part);

}  // namespace lawsmith::test
