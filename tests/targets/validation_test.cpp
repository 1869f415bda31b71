#include <cmath>
#include <sstream>

#include "support/simulated.hpp"
#include "support/workspace.hpp"

using namespace lawsmith::test;

namespace {

const Simulation training{.law = "2*a*b + sin(c)", .rows = 80, .additive_noise = 0.05};

nlohmann::json validated(const Workspace& here, Words more) {
  more.insert(more.begin(), {"fit", "train.csv", "--evaluations", "20000"});
  return here.result(more);
}

}  // namespace

TEST_CASE("A second file gives every row the loss and R2 of its own predictions") {
  const Workspace here;
  Simulation test = training;
  test.seed = 9;
  test.rows = 30;
  here.write("train.csv", training.csv());
  here.write("test.csv", test.csv());
  const auto result = validated(
      here, {"--set", "validation.file=test.csv", "--set", "select=validation", "--out", "run"});
  CHECK(result["rows"] == 80);
  CHECK(result["test_rows"] == 30);

  const auto wanted = test.draw().target;
  const auto& front = result["targets"][0]["front"];
  double mean = 0;
  for (std::size_t i = 0; i < test.rows; ++i) mean += wanted[i] / 30;
  for (std::size_t row = 0; row < front.size(); ++row) {
    const auto found =
        predictions(here.run({"predict", "run", "test.csv", "--row", std::to_string(row)}));
    double loss = 0;
    double variance = 0;
    for (std::size_t i = 0; i < test.rows; ++i) {
      loss += std::pow(found[i] - wanted[i], 2) / 30;
      variance += std::pow(mean - wanted[i], 2) / 30;
    }
    if (!std::isfinite(loss)) {
      CHECK(front[row]["test_loss"].is_null());
      continue;
    }
    CHECK(std::abs(front[row]["test_loss"].get<double>() - loss) < 1e-9 * loss);
    CHECK(std::abs(front[row]["test_r2"].get<double>() - (1 - loss / variance)) < 1e-9);
    CHECK(chosen_row(result)["test_loss"] <= front[row]["test_loss"]);
  }
}

TEST_CASE("Nothing learns from held-out rows") {
  const Workspace here;
  const auto formulas = [&](const std::string& table) {
    here.write("train.csv", table);
    const auto result = validated(here, {"--set", "validation.share=0.25"});
    CHECK(result["rows"] == 60);
    CHECK(result["test_rows"] == 20);
    std::string all;
    for (const auto& row : result["targets"][0]["front"])
      all += row["formula"].get<std::string>() + row["loss"].dump();
    return all;
  };
  const std::string table = training.csv();
  const std::string unharmed = formulas(table);
  // An outlier in a training row changes every loss, and in a held-out row it must change none.
  int without_effect = 0;
  std::size_t line_end = table.find('\n');
  for (int row = 0; row < 12; ++row) {
    line_end = table.find('\n', line_end + 1);
    const std::size_t cell = table.rfind(',', line_end) + 1;
    without_effect +=
        formulas(std::string(table).replace(cell, line_end - cell, "1000")) == unharmed ? 1 : 0;
  }
  CHECK(without_effect > 0);
  CHECK(without_effect < 8);
}

TEST_CASE("Validation that cannot work is refused before the search") {
  const Workspace here;
  here.write("short.csv", "a,y\n1,2\n");
  here.refuses({"fit", "law.csv", "--set", "select=validation"}, {"needs validation.share"});
  here.refuses({"fit", "law.csv", "--set", "validation.share=1"}, {"validation.share"});
  here.refuses({"fit", "law.csv", "--set", "validation.share=0.001"}, {"leaves none"});
  here.refuses({"fit", "law.csv", "--set", "validation.file=short.csv"},
               {"short.csv has no column 'b'"});
  here.refuses({"fit", "law.csv", "--set", "validation={share: 0.2, file: law.csv}"}, {"not both"});
}

TEST_CASE("The example of validation predicts its held-out rows") {
  const auto result = Workspace().result(
      {"run", LAWSMITH_SOURCE_DIR "/examples/science/validation.yaml", "--evaluations", "300000"});
  CHECK(result["targets"][0]["selector"] == "validation");
  CHECK(chosen_row(result)["test_r2"] > 0.999);
}
