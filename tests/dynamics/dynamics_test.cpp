#include <algorithm>
#include <cmath>
#include <functional>
#include <sstream>

#include "lawsmith/random.hpp"
#include "support/workspace.hpp"

using namespace lawsmith::test;
using nlohmann::json;

namespace {

/// Three trajectories at uneven times, in the columns run, t and `names`.
struct Recording {
  std::string names;
  std::function<std::vector<double>(int run, double t)> solution;
  int rows_each = 150;
  double duration = 10;
  double noise = 0;
  std::uint64_t seed = 1;

  [[nodiscard]] Words lines() const {
    lawsmith::Random random{seed};
    Words all{"run,t," + names};
    for (int run = 0; run < 3; ++run) {
      for (int row = 0; row < rows_each; ++row) {
        const double t = (row + random.uniform(0, 0.8)) * duration / rows_each;
        std::ostringstream line;
        line.precision(15);
        line << run << ',' << t;
        for (const double value : solution(run, t)) line << ',' << value + noise * random.normal();
        all.push_back(line.str());
      }
    }
    return all;
  }
};

/// dx/dt = v, and dv/dt = -4.01*x - 0.2*v.
Recording oscillator() {
  return {"x,v", [](int run, double t) {
            const double size = (1 + run) * std::exp(-0.1 * t);
            const double x = size * std::cos(2 * t + run);
            return std::vector{x, -0.1 * x - 2 * size * std::sin(2 * t + run)};
          }};
}

Words fit_words(const Workspace& here, const Words& lines, Words more = {}) {
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  here.write("t.csv", text);
  more.insert(more.begin(), {"fit", "t.csv", "--set", "data.time=t", "--set", "data.trajectory=run",
                             "--evaluations", "200000"});
  return more;
}

const json& chosen_of(const json& result, std::size_t target) {
  const json& found = result["targets"][target];
  return found["front"][found["chosen"].get<std::size_t>()];
}

double rate_at(const Workspace& here, const std::string& target, const std::string& table) {
  here.write("at.csv", table);
  return predictions(here.run({"predict", "run", "at.csv", "--target", target})).at(0);
}

void check_oscillator(const Workspace& here, const json& result, double tolerance) {
  CHECK(chosen_of(result, 0)["formula"] == "v");
  CHECK(chosen_of(result, 1)["complexity"] <= 7);
  CHECK(std::abs(rate_at(here, "dv/dt", "x,v\n1,0\n") + 4.01) < 4 * tolerance);
  CHECK(std::abs(rate_at(here, "dv/dt", "x,v\n0,1\n") + 0.2) < tolerance);
  for (const json& target : result["targets"]) CHECK(target["trajectory_error"] < 2 * tolerance);
}

}  // namespace

TEST_CASE("Clean states give exact equations, in any order of rows and across gaps") {
  for (const std::uint64_t seed : {1, 2, 3}) {
    const Workspace here;
    Recording recording = oscillator();
    recording.seed = seed;
    Words lines = recording.lines();
    lines.erase(lines.begin() + 40, lines.begin() + 80);
    lawsmith::Random random{seed};
    for (std::size_t i = 2; i < lines.size(); ++i) std::swap(lines[i], lines[1 + random.below(i)]);
    const json result = here.result(fit_words(here, lines, {"--out", "run"}));
    CHECK(result["stopped"] == "exact");
    check_oscillator(here, result, 1e-5);
  }
}

TEST_CASE("Noisy states are smoothed, and integration goes on choosing after a resume") {
  const Workspace here;
  Recording recording = oscillator();
  recording.noise = 0.01;
  check_oscillator(here, here.result(fit_words(here, recording.lines(), {"--out", "run"})), 0.01);
  const json resumed = here.result({"resume", "run", "--evaluations", "220000"});
  CHECK(resumed["targets"][1]["selector"] == "integration");
  CHECK(resumed["notes"].dump().find("afresh") == std::string::npos);
  check_oscillator(here, resumed, 0.01);

  const json own = here.result(fit_words(here, recording.lines(), {"--set", "select=accuracy"}));
  CHECK(own["targets"][1]["selector"] == "accuracy");
  for (const json& row : own["targets"][1]["front"])
    CHECK(chosen_of(own, 1)["loss"] <= row["loss"]);
}

TEST_CASE("Rows of little weight do not disturb the rates of their neighbours") {
  const Workspace here;
  Words lines = oscillator().lines();
  lines[0] += ",w";
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const bool is_wrong = i % 25 == 10;
    if (is_wrong) lines[i] = lines[i].substr(0, lines[i].rfind(',')) + ",9";
    lines[i] += is_wrong ? ",1e-20" : ",1";
  }
  check_oscillator(
      here, here.result(fit_words(here, lines, {"--set", "data.weights=w", "--out", "run"})), 1e-4);
}

TEST_CASE("Held-out rows have rates of their own, and change nothing that is learnt") {
  const Workspace here;
  Recording recording = oscillator();
  recording.noise = 0.01;
  const Words share{"--set", "validation.share=0.2"};
  const json honest = here.result(fit_words(here, recording.lines(), share));
  CHECK(chosen_of(honest, 1)["test_r2"] > 0.99);

  recording.solution = [](int run, double t) {
    return oscillator().solution(run, t < 8 ? t : 16 - t);
  };
  const json reversed = here.result(fit_words(here, recording.lines(), share));
  CHECK(chosen_of(reversed, 1)["test_r2"] < 0);
  CHECK(chosen_of(reversed, 1)["loss"] == chosen_of(honest, 1)["loss"]);
  CHECK(reversed["targets"][1]["trajectory_error"] == honest["targets"][1]["trajectory_error"]);
}

TEST_CASE("Forcing and the time itself are inputs that are not integrated") {
  const Workspace here;
  const Recording forced{"x,u", [](int run, double t) {
                           const double steady = (2 * std::sin(t) - std::cos(t)) / 5;
                           return std::vector{steady + run * std::exp(-2 * t), std::sin(t)};
                         }};
  for (const auto& [inputs, formula] : {std::pair{"x, u", "u - 2*x"}, {"x, t", "sin(t) - 2*x"}}) {
    const json result = here.result(
        fit_words(here, forced.lines(),
                  {"--target", "x", "--set", std::string("data.inputs=[") + inputs + "]"}));
    REQUIRE(result["targets"].size() == 1);
    CHECK(chosen_formula(result) == formula);
    CHECK(result["targets"][0]["trajectory_error"] < 1e-4);
  }
}

TEST_CASE("Each category has its own constants, also in the integration") {
  const Workspace here;
  const Recording decay{
      "x", [](int run, double t) { return std::vector{5 * std::exp(-(0.2 + 0.15 * run) * t)}; }};
  Words lines = decay.lines();
  lines[0] += ",drug";
  for (std::size_t i = 1; i < lines.size(); ++i) lines[i] += std::string(",drug") + lines[i][0];
  const Words by_drug{"--set", "data.category=drug", "--out", "run"};
  const json result = here.result(fit_words(here, lines, by_drug));
  CHECK(std::abs(rate_at(here, "dx/dt", "x,drug\n2,drug2\n") + 1) < 1e-5);
  CHECK(result["targets"][0]["trajectory_error"] < 1e-5);

  lines[30].back() = '1';
  here.refuses(fit_words(here, lines, {by_drug[0], by_drug[1]}), {"31", "category changes"});
}

TEST_CASE("A rate has its state's unit over the time's") {
  const Workspace here;
  const json result = here.result(fit_words(
      here, oscillator().lines(), {"--set", "data.units={t: s, x: m, v: m/s}", "--out", "run"}));
  CHECK(result["targets"][1]["unit"] == "(m/s)/(s)");
  check_oscillator(here, result, 1e-5);
}

TEST_CASE("The size of the states does not matter, and a state at rest has the rate 0") {
  for (const double size : {1e-30, 1e200}) {
    const Workspace here;
    const Recording decay{"x,c", [&](int run, double t) {
                            return std::vector{size * (1 + run) * std::exp(-0.3 * t), 2.5};
                          }};
    const json result = here.result(fit_words(here, decay.lines()));
    CHECK(chosen_of(result, 0)["formula"] == "-0.3*x");
    CHECK(chosen_of(result, 1)["formula"] == "0");
    CHECK(result["targets"][0]["trajectory_error"] < 1e-5);
  }
}

TEST_CASE("Equations that blow up are reported, and the run is kept") {
  const Workspace here;
  const Recording unstable{"x", [](int, double t) { return std::vector{std::sin(t)}; }};
  // It fits the rates, but the smallest error grows a thousandfold in a fraction of a period.
  const json result = here.result(fit_words(here, unstable.lines(),
                                            {"--set", "data.inputs=[x, t]", "--set", "fitters=[]",
                                             "--set", "guesses=['cos(t) + 20*(x - sin(t))']"}));
  check_holds(result["notes"].dump(), "blow up");
  CHECK(result["targets"][0].value("trajectory_error", json()).is_null());
}

TEST_CASE("Times that give no rates are refused by line") {
  const Workspace here;
  const Words lines = oscillator().lines();
  Words repeated = lines;
  repeated.push_back(lines[7]);
  here.refuses(fit_words(here, repeated), {"452", "also that of line 8"});
  Words brief = lines;
  brief.insert(brief.end(), {"9,0,1,1", "9,1,2,2"});
  here.refuses(fit_words(here, brief), {"452", "has 2 rows, but rates need 5"});
  here.refuses(fit_words(here, lines, {"--set", "validation.share=0.02"}),
               {"has 3 rows", "validation"});
  here.refuses({"fit", "t.csv", "--set", "data.time=t"},
               {"152", "starts again", "data.trajectory"});
  here.write("s.csv", "t,x,s\n0,1,1\n1,2,1\n");
  here.refuses({"fit", "s.csv", "--set", "data.time=t", "--set", "data.sigma=s"}, {"data.weights"});
}

TEST_CASE("The example's predators and prey are recovered") {
  const Workspace here;
  const std::string example = LAWSMITH_SOURCE_DIR "/examples/science/dynamics.yaml";
  const json result = here.result({"run", example, "--evaluations", "400000", "--out", "run"});
  for (const std::size_t target : {0, 1}) CHECK(chosen_of(result, target)["complexity"] <= 7);
  CHECK(std::abs(rate_at(here, "dhares/dyear", "hares,lynx\n10,1\n") - 7) < 0.1);
  CHECK(std::abs(rate_at(here, "dlynx/dyear", "hares,lynx\n10,5\n") - 3) < 0.05);
}
