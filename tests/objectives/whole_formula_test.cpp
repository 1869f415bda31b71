#include "lawsmith/whole_formula.hpp"

#include <algorithm>
#include <cmath>

#include "examples.hpp"
#include "support/simulated.hpp"

namespace lawsmith::test {
namespace {

std::vector<double> predict_row(const Workspace& workspace, const std::string& run,
                                const std::string& table, std::size_t row) {
  return predictions(workspace.run({"predict", run, table, "--row", std::to_string(row)}));
}

std::size_t chosen_index(const nlohmann::json& result) { return result["targets"][0]["chosen"]; }

/// The mean squared error of a row of the front, from `predict` and the table's last column.
double measured_mse(const Workspace& workspace, const std::string& run, const std::string& table,
                    std::size_t row) {
  const auto predicted = predict_row(workspace, run, table, row);
  const Words lines = body_of(read_text(table));
  double sum = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    sum += std::pow(predicted[i] - std::stod(lines[i].substr(lines[i].rfind(',') + 1)), 2);
  }
  return sum / static_cast<double>(lines.size());
}

bool is_accepted(const std::string& objective, const std::map<std::string, Setting>& settings,
                 const std::string& text) {
  Bench bench(Simulation{"a + b"}.draw());
  const auto maker = bundled<ObjectiveMaker>(objective, settings);
  Expression formula = bench.read(text);
  return maker->make(bench.regression)->assess(formula, {}, bench.meter).has_value();
}

}  // namespace

TEST_CASE("monotonic judges the whole box, with its corners, turns and poles") {
  const auto rises = [](const std::string& formula) {
    return is_accepted("monotonic", {{"rising", NameList{"a"}}}, formula);
  };
  for (const auto* formula : {"2", "b", "a*b", "-1/a", "a + sin(a)", "(a - 3)^3", "a*b/a"}) {
    CAPTURE(formula);
    CHECK(rises(formula));
  }
  for (const auto* formula : {"-a", "a*(b - 2)", "-1/(a - 3)", "a + sin(500*a)/400",
                              "-(a - 49/10)^2", "a*(b + c - 21/10)"}) {
    CAPTURE(formula);
    CHECK_FALSE(rises(formula));
  }
  CHECK(is_accepted("monotonic", {{"falling", NameList{"a"}}}, "b/a"));
  CHECK_FALSE(is_accepted("monotonic", {{"falling", NameList{"a", "b"}}}, "b/a"));
}

TEST_CASE("symmetric judges values, not the way of writing") {
  const auto is_symmetric = [](const std::string& formula) {
    return is_accepted("symmetric", {{"inputs", NameList{"a", "b"}}}, formula);
  };
  CHECK(is_symmetric("a*(b + 1) + b + c"));
  CHECK(is_symmetric("cos(a - b)"));
  CHECK_FALSE(is_symmetric("a + c"));
  CHECK_FALSE(is_symmetric("a + b*1000001/1000000"));
}

TEST_CASE("the monotonic example keeps a trend that the free search breaks") {
  const Workspace workspace;
  const std::string table = example("objectives/uptake.csv");
  constexpr int steps = 199;
  std::string grid = "dose,temperature\n";
  for (int i = 0; i < steps; ++i) grid += std::to_string(0.2 + 9.8 * i / (steps - 1)) + ",20\n";
  workspace.write("grid.csv", grid);

  const auto free = workspace.result({"fit", table, "--evaluations", "50000", "--out", "free"});
  CHECK_FALSE(
      std::ranges::is_sorted(predict_row(workspace, "free", "grid.csv", chosen_index(free))));

  const auto kept =
      workspace.result({"run", example("objectives/monotonic.yaml"), "--out", "kept"});
  CHECK(kept["notes"].empty());  // No default fitter or selector was skipped.
  CHECK(chosen_row(kept)["r2"] > 0.95);
  const auto& front = kept["targets"][0]["front"];
  for (std::size_t row = 0; row < front.size(); ++row) {
    CAPTURE(front[row]["formula"]);
    const auto curve = predict_row(workspace, "kept", "grid.csv", row);
    CHECK(std::ranges::is_sorted(curve, [](double a, double b) { return a < b - 1e-9; }));
    CHECK(std::abs(measured_mse(workspace, "kept", table, row) / front[row]["loss"].get<double>() -
                   1) < 1e-9);
  }
}

TEST_CASE("the symmetric example keeps a symmetry that the free search breaks") {
  const Workspace workspace;
  const std::string table = example("objectives/parallel.csv");
  workspace.write("pair.csv", "r1,r2\n15,80\n80,15\n");
  const auto gap = [&](const std::string& run, std::size_t row) {
    const auto pair = predict_row(workspace, run, "pair.csv", row);
    return std::abs(pair[0] - pair[1]);
  };
  const auto free = workspace.result({"fit", table, "--evaluations", "50000", "--out", "free"});
  CHECK(gap("free", chosen_index(free)) > 0.1);

  const auto kept =
      workspace.result({"run", example("objectives/symmetric.yaml"), "--out", "kept"});
  CHECK(chosen_row(kept)["r2"] > 0.999);
  CHECK(kept["rows"] == 60);
  for (std::size_t row = 0; row < kept["targets"][0]["front"].size(); ++row) {
    CHECK(gap("kept", row) < 1e-9);
  }
  CHECK(std::abs(measured_mse(workspace, "kept", table, chosen_index(kept)) /
                     chosen_row(kept)["loss"].get<double>() -
                 1) < 1e-9);
}

TEST_CASE("a law that meets the requirement is still found exactly, by the default fitters") {
  const Workspace workspace;
  const auto result = workspace.result(
      {"fit", "law.csv", "--set", "objective={monotonic: {rising: [a], falling: [b]}}"});
  CHECK(result["stopped"] == "exact");
  CHECK(chosen_formula(result) == "2.5*a^(3/2)/b");
}

TEST_CASE("an objective's own loss is the stated one, and constants are fitted to it") {
  const Workspace workspace;
  set_up_plugin_example(workspace, "anchored");
  const auto result = workspace.result({"run", "experiment.yaml", "--out", "run"});
  workspace.write("origin.csv", "x\n0\n1e-7\n");
  const auto near = predict_row(workspace, "run", "origin.csv", chosen_index(result));
  const double slope = (near[1] - near[0]) / 1e-7;
  CHECK(std::abs(slope - 3) < 0.05);
  const double loss = measured_mse(workspace, "run", workspace / "far.csv", chosen_index(result)) +
                      near[0] * near[0] + std::pow(slope - 3, 2);
  CHECK(loss < 0.005);
  CHECK(std::abs(chosen_row(result)["loss"].get<double>() - loss) < 1e-6);
}

TEST_CASE("fitters that know only the rows are skipped when the rows mislead") {
  const Workspace workspace;
  const Words fit{
      "fit", "law.csv", "--plugin", built_plugin("own_rows"), "--set", "objective=from_slopes"};
  Words search = fit;
  search.insert(search.end(), {"--evaluations", "30000", "--set", "operators=[add, mul]"});
  const auto result = workspace.result(search);
  check_holds(result["notes"].dump(), "'lsrf5' is skipped");
  CHECK(chosen_row(result)["loss"] < 1e-12);

  Words named = fit;
  named.insert(named.end(), {"--fitters", "lsrf5"});
  workspace.refuses(named, {"lsrf5", "cannot be used"});
}

TEST_CASE("an objective's faults carry its name") {
  const Workspace workspace;
  const auto refuses = [&](const std::string& objective, const Words& parts) {
    workspace.refuses({"fit", "law.csv", "--set", "objective=" + objective}, parts);
  };
  refuses("monotone", {"Did you mean 'monotonic'"});
  refuses("monotonic", {"'monotonic'", "`rising` or `falling`"});
  refuses("{monotonic: {rising: [aa]}}", {"'monotonic'", "no input is called 'aa'"});
  refuses("{monotonic: {rising: [a], falling: [a]}}", {"both"});
  refuses("{symmetric: {inputs: [a, a]}}", {"two different inputs"});

  const Outcome outcome = workspace.run(
      {"fit", "law.csv", "--plugin", built_plugin("own_rows"), "--set", "objective=fragile"});
  CHECK(outcome.status == 1);
  check_holds(outcome.err, "the objective 'fragile'");
  check_holds(outcome.err, "too long for me");
}

}  // namespace lawsmith::test
