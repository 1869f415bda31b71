#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <sstream>

#include "lawsmith/error.hpp"
#include "lawsmith/random.hpp"
#include "preprocessors/training_data.hpp"
#include "support/bundled.hpp"
#include "support/workspace.hpp"

using namespace lawsmith;
using namespace lawsmith::test;

namespace {

using Row = std::vector<double>;
using Law = std::function<double(const Row&)>;

const std::string examples = LAWSMITH_SOURCE_DIR "/examples/science/";

/// Inputs between -2 and 2, and a target with normal noise of the given deviation.
struct Drawn {
  Drawn(std::size_t rows, std::size_t width, const Law& law, double noise = 0,
        std::uint64_t seed = 1)
      : columns(width + 1) {
    Random random{seed};
    for (Row row(width); truth.size() < rows;) {
      for (std::size_t i = 0; i < width; ++i) columns[i].push_back(row[i] = random.uniform(-2, 2));
      columns.back().push_back(truth.emplace_back(law(row)) + noise * random.normal());
    }
  }

  [[nodiscard]] TrainingData data() const { return training_data(columns); }

  [[nodiscard]] std::string csv() const {
    std::ostringstream text;
    text.precision(17);
    for (std::size_t i = 0; i + 1 < columns.size(); ++i) text << 'x' << i << ',';
    text << 'y';
    for (std::size_t row = 0; row < truth.size(); ++row) {
      for (std::size_t i = 0; i < columns.size(); ++i)
        text << (i == 0 ? '\n' : ',') << columns[i][row];
    }
    return text.str();
  }

  std::vector<Row> columns;
  Row truth;
};

TrainingData after(const std::string& name, TrainingData data,
                   const std::map<std::string, Setting>& settings = {}) {
  bundled<Preprocessor>(name, settings)->apply(data);
  return data;
}

bool keeps(const TrainingData& data, const NameList& names) {
  return std::ranges::all_of(names, [&](const std::string& name) {
    return std::ranges::count(data.inputs, name, &TrainingData::Input::name) == 1;
  });
}

double rms_between(const Row& first, std::span<const double> second) {
  double sum = 0;
  for (std::size_t i = 0; i < first.size(); ++i) sum += std::pow(first[i] - second[i], 2);
  return std::sqrt(sum / static_cast<double>(first.size()));
}

double bare_product(const Row& x) { return x[3] * x[17] * x[31]; }
double weak_third(const Row& x) { return x[3] * std::sin(2 * x[17]) + 0.02 * x[31] * x[31]; }
double gentle_curve(const Row& x) { return x[0] * x[0] + std::sin(2 * x[1]); }

}  // namespace

TEST_CASE("Screen and select_features keep factors of mean zero, and weak inputs") {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    for (const auto law : {bare_product, weak_third}) {
      const Drawn table(600, 60, law, 0.01, seed);
      const TrainingData screened = after("screen", table.data());
      CHECK(keeps(screened, {"x3", "x17", "x31"}));
      CHECK(screened.inputs.size() <= 12);
      check_holds(screened.notes.at(0), "preprocess: []");
#ifdef LAWSMITH_HAS_XGBOOST
      const TrainingData selected = after("select_features", table.data(), {{"keep", 3}});
      CHECK(keeps(selected, {"x3", "x17", "x31"}));
      check_holds(selected.notes.at(0), "dropped 57 of 60");
#endif
    }
  }
}

TEST_CASE("Screen keeps two inputs that show only together") {
  const auto law = [](const Row& x) { return x[3] + std::sin(1.5708 * (x[17] + x[31])); };
  const TrainingData screened = after("screen", Drawn(600, 60, law).data());
  CHECK(keeps(screened, {"x3", "x17", "x31"}));
  CHECK(screened.inputs.size() <= 12);
}

TEST_CASE("Screen silently leaves a table alone unless the other inputs can clearly go") {
  const auto sum_of_25 = [](const Row& x) {
    return std::accumulate(x.begin(), x.begin() + 25, 0.0);
  };
  const auto one_strong = [&](const Row& x) { return 20 * x[0] + sum_of_25(x); };
  const auto flat = [](const Row& /*x*/) { return 1.0; };
  for (const Drawn& table :
       {Drawn(300, 30, gentle_curve), Drawn(500, 60, sum_of_25, 0.1), Drawn(50, 200, one_strong),
        Drawn(300, 60, flat, 1), Drawn(300, 60, flat), Drawn(1, 60, flat)}) {
    const TrainingData screened = after("screen", table.data());
    CHECK(screened.inputs.size() == table.columns.size() - 1);
    CHECK(screened.notes.empty());
  }
}

TEST_CASE("Screen keeps twins, constants and needed inputs, at any scale") {
  for (const double scale : {1e-200, 1e200}) {
    Drawn table(300, 60, [&](const Row& x) { return scale * bare_product(x); });
    table.columns[40] = table.columns[3];
    table.columns[41].assign(300, 9.81);
    TrainingData data = table.data();
    data.inputs[42].is_needed = true;
    data = after("screen", data, {{"spare", 0}});
    CHECK(keeps(data, {"x3", "x17", "x31", "x40", "x41", "x42"}));
    CHECK(data.inputs.size() <= 12);
  }
}

TEST_CASE("Denoise comes close to the law and tells the noise, exactly or by inducing points") {
  const Drawn table(300, 3, gentle_curve, 0.2);
  const TrainingData exact = after("denoise", table.data());
  CHECK(rms_between(table.truth, exact.columns.target) < 0.07);
  const std::string& note = exact.notes.at(0);
  CHECK(std::abs(std::stod(note.substr(note.find("of 0.") + 3)) - 0.2) < 0.02);
  const Column<double> sparse = after("denoise", table.data(), {{"exact_rows", 0}}).columns.target;
  CHECK(rms_between({sparse.begin(), sparse.begin() + 300}, exact.columns.target) < 1e-3);

  const Drawn long_table(20'001, 2, gentle_curve, 0.2);
  CHECK(rms_between(long_table.truth, after("denoise", long_table.data()).columns.target) < 0.015);
}

TEST_CASE("Denoise follows sigma, and smooths each category apart") {
  Drawn table(300, 2, gentle_curve, 0.05);
  Row sigma(300, 0.05);
  std::vector<std::uint32_t> categories(300);
  for (std::size_t row = 0; row < 300; ++row) {
    if (row % 2 == 0) {
      categories[row] = 1;
      table.truth[row] *= -1;
      table.columns[2][row] *= -1;
    }
    if (row % 7 == 0) table.columns[2][row] += sigma[row] = 50;
  }
  TrainingData data = table.data();
  data.columns.sigma = make_column<double>(sigma);
  data.categories = categories;
  CHECK(rms_between(table.truth, after("denoise", data).columns.target) < 0.05);
}

TEST_CASE("Denoise refuses classes and very wide tables, and leaves alone what it cannot improve") {
  const Drawn classes(50, 1, [](const Row& x) { return x[0] > 0; });
  CHECK_THROWS_AS(after("denoise", classes.data()), Unsuitable);
  CHECK_THROWS_AS(after("denoise", Drawn(50, 51, gentle_curve).data()), Unsuitable);
  const auto rough = [](const Row& x) { return std::sin(50 * x[0] * x[1] * x[2]); };
  for (const Drawn& table :
       {Drawn(2000, 3, rough), Drawn(200, 2, gentle_curve), Drawn(1, 2, gentle_curve)})
    CHECK(after("denoise", table.data()).columns.target == table.data().columns.target);
}

TEST_CASE("A wide table needs no settings") {
  const Workspace here;
  here.write("wide.csv", Drawn(1000, 200, weak_third).csv());
  const auto result = here.result({"fit", "wide.csv", "--evaluations", "3000000"});
  CHECK(result["stopped"] == "exact");
  CHECK(result["targets"][0]["dropped_inputs"].size() > 180);
  const auto whole =
      here.result({"fit", "wide.csv", "--evaluations", "100", "--set", "preprocess=[]"});
  CHECK_FALSE(whole["targets"][0].contains("dropped_inputs"));
}

TEST_CASE("After denoise, the losses are those of predict on the user's table") {
  const Workspace here;
  const Drawn table(200, 2, gentle_curve, 0.1);
  here.write("noisy.csv", table.csv());
  const auto fit = [&](const std::string& evaluations, const std::string& out) {
    return here.result({"fit", "noisy.csv", "--set", "preprocess=[denoise]", "--evaluations",
                        evaluations, "--out", out});
  };
  const auto straight = fit("60000", "straight");
  const auto& front = straight["targets"][0]["front"];
  CHECK(straight["evaluations"] <= 60000);
  for (std::size_t row = 0; row < front.size(); ++row) {
    const Row predicted =
        predictions(here.run({"predict", "straight", "noisy.csv", "--row", std::to_string(row)}));
    const double loss = std::pow(rms_between(predicted, table.columns.back()), 2);
    CHECK(std::abs(front[row]["loss"].get<double>() / loss - 1) < 1e-9);
  }

  fit("20000", "resumed");
  const auto resumed =
      here.result({"resume", "resumed", "--evaluations", "60000", "--threads", "1"});
  CHECK(resumed["targets"][0]["front"] == front);
}

TEST_CASE("The denoising example converges on its law, well within its budget") {
  const auto result =
      Workspace().result({"run", examples + "denoise.yaml", "--evaluations", "50000000"});
  CHECK(result["stopped"] == "converged");
  CHECK(result["evaluations"] < 25'000'000);
  check_holds(chosen_formula(result), "length^3/height^2");
}

TEST_CASE("The manual's preprocessor derives an input, which the result writes out") {
  check_holds(read_text(LAWSMITH_SOURCE_DIR "/docs/preprocessors.md"),
              read_text(examples + "ratio.cpp"));
  const Workspace here;
  here.write("t.csv", Drawn(100, 2, [](const Row& x) { return 3 * std::tanh(x[0] / x[1]); }).csv());
  const std::string plugin = LAWSMITH_BUILD_DIR "/tests/preprocessors/example_ratio.so";
  const auto result =
      here.result({"fit", "t.csv", "--plugin", plugin, "--set", "preprocess=[ratio]"});
  CHECK(result["stopped"] == "exact");
  CHECK(chosen_formula(result) == "3*tanh(x0/x1)");
}

#ifdef LAWSMITH_HAS_XGBOOST
TEST_CASE("The example of select_features combines with denoise and validation") {
  const auto result =
      Workspace().result({"run", examples + "select_features.yaml", "--evaluations", "100000"});
  CHECK(result["targets"][0]["dropped_inputs"].size() == 16);
  check_holds(chosen_formula(result), "length^3/height^2");
  CHECK(chosen_row(result)["test_r2"] > 0.97);
}

TEST_CASE("Select_features goes by the rows that have weight") {
  Drawn table(400, 10, [](const Row& x) { return x[0] > -1 ? 9 * x[1] : x[2]; });
  TrainingData data = table.data();
  CHECK(keeps(after("select_features", data, {{"keep", 1}}), {"x1"}));
  for (const double x : *data.columns.inputs[0]) data.columns.weights.push_back(x > -1 ? 1e-9 : 1);
  CHECK(keeps(after("select_features", data, {{"keep", 1}}), {"x2"}));
}
#endif
