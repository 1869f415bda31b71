#include <chrono>
#include <cmath>
#include <csignal>
#include <thread>

#include "support/workspace.hpp"

namespace lawsmith::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// Returns once the search is under way and the fitter does as `then` says.
std::unique_ptr<Process> start_scripted(const Workspace& here, const std::string& then) {
  auto process = std::make_unique<Process>(
      Words{lawsmith_program, "fit", "law.csv", "--out", "r", "--plugin", library("extras"),
            "--fitters", "scripted", "--set", "fitters.scripted.then=" + then},
      here.path());
  for (int i = 0; i < 5000 && !fs::exists(here / "waiting"); ++i) std::this_thread::sleep_for(5ms);
  return process;
}

}  // namespace

TEST_CASE("fit shows the front and the law, and saves each run in a new folder") {
  const Workspace here;
  const Outcome outcome = here.run({"fit", "law.csv"});
  CHECK(outcome.status == 0);
  for (const char* part : {"complexity", "R2", "RMSE", "\n* ", "\ny = 2.5*a^(3/2)/b\n"}) {
    check_holds(outcome.out, part);
  }
  check_holds(outcome.err, "Saved in runs/");
  here.run({"fit", "law.csv"});
  CHECK(std::distance(fs::directory_iterator(here / "runs"), {}) == 2);
}

TEST_CASE("the run folder holds what --json prints, and an experiment that runs again") {
  const Workspace here;
  const auto result = here.result({"fit", "law.csv", "--out", "r"});
  CHECK(result == nlohmann::json::parse(read_text(here / "r/result.json")));
  CHECK(result["format"] == 1);
  CHECK(result["stopped"] == "exact");
  CHECK(result["rows"] == 24);

  fs::create_directory(here / "deeper");
  fs::rename(here / "r", here / "deeper/moved");
  const auto again = here.result({"run", "deeper/moved/experiment.yaml", "--out", "again"});
  CHECK(again["targets"] == result["targets"]);
  CHECK(read_text(here / "again/experiment.yaml") ==
        read_text(here / "deeper/moved/experiment.yaml"));
}

TEST_CASE("the stated loss of every row is the loss of predict") {
  const Workspace here;
  here.write("t.csv", "x,y\n1,2.1\n2,3.9\n3,6.2\n4,7.7\n5,10.4\n6,11.8\n");
  const std::vector<double> y{2.1, 3.9, 6.2, 7.7, 10.4, 11.8};
  const auto front =
      here.result({"fit", "t.csv", "--out", "r", "--evaluations", "5000"})["targets"][0]["front"];
  REQUIRE(front.size() > 1);
  for (std::size_t row = 0; row < front.size(); ++row) {
    const auto values =
        predictions(here.run({"predict", "r", "t.csv", "--row", std::to_string(row)}));
    double loss = 0;
    for (std::size_t i = 0; i < y.size(); ++i) loss += std::pow(values.at(i) - y[i], 2) / 6;
    CHECK(std::abs(front[row]["loss"].get<double>() - loss) <= 1e-9 * loss + 1e-25);
  }
}

TEST_CASE("a loss that overflows is saved as null") {
  const Workspace here;
  here.write("t.csv", "y\n1e200\n3e200\n");
  CHECK(chosen_row(here.result({"fit", "t.csv"}))["loss"].is_null());
}

TEST_CASE("a run never overwrites another, and an unwritable folder is refused first") {
  const Workspace here;
  here.result({"fit", "law.csv", "--out", "r"});
  const std::string saved = read_text(here / "r/result.json");
  here.refuses({"fit", "law.csv", "--target", "a", "--out", "r"}, {"already holds a run"});
  CHECK(read_text(here / "r/result.json") == saved);
  here.refuses({"fit", "law.csv", "--out", "law.csv/r"}, {"cannot write"});
}

TEST_CASE("predict opens a folder of format 1, and matches columns by name") {
  const Workspace here;
  const std::string run = LAWSMITH_SOURCE_DIR "/tests/host/format_1";
  here.write("new.csv", "b,note,a\n2,p,4\n,q,1\n4,r,16\n");
  const Outcome outcome = here.run({"predict", run, "new.csv"});
  const auto values = predictions(outcome);
  REQUIRE(values.size() == 3);
  CHECK(std::abs(values[0] - 10) < 1e-13);
  CHECK(std::isnan(values[1]));
  CHECK(std::abs(values[2] - 40) < 1e-13);
  check_holds(outcome.err, "1 of 3 rows outside the training ranges");

  here.write("a.csv", "a\n1\n");
  CHECK(here.run({"predict", run, "a.csv", "--row", "0"}).out == "y\n4.25\n");
  here.refuses({"predict", run, "a.csv"}, {"no column 'b'"});
  here.refuses({"predict", run, "new.csv", "--row", "2"}, {"from 0 to 1"});
}

TEST_CASE("a newer or damaged run folder is refused") {
  const Workspace here;
  here.refuses({"predict", "r", "law.csv"}, {"not a run folder"});
  here.write("r/result.json", R"({"format": 2, "targets": "different"})");
  here.refuses({"predict", "r", "law.csv"}, {"format 2"});
  here.write("r/result.json", R"({"format": 1, "targ)");
  here.refuses({"predict", "r", "law.csv"}, {"damaged"});
}

TEST_CASE("an interrupted run saves") {
  const int number = GENERATE(SIGINT, SIGTERM);
  const Workspace here;
  const auto process = start_scripted(here, "wait");
  process->signal(number);
  CHECK(process->wait().status == 128 + number);
  const auto saved = nlohmann::json::parse(read_text(here / "r/result.json"));
  CHECK(saved["stopped"] == "interrupted");
  CHECK_FALSE(chosen_formula(saved).empty());
}

TEST_CASE("a second signal ends a run that hangs") {
  const Workspace here;
  const auto process = start_scripted(here, "hang");
  for (int i = 0; i < 5; ++i) {
    process->signal(SIGINT);
    std::this_thread::sleep_for(100ms);
  }
  process->signal(SIGKILL);
  CHECK(process->wait().status == 128 + SIGINT);
  here.refuses({"predict", "r", "law.csv"}, {"no result yet"});
}

TEST_CASE("every command has help, and bad usage exits with 2") {
  const Workspace here;
  for (const char* command : {"fit", "run", "resume", "predict", "plugins", "check"}) {
    check_holds(here.run({"--help"}).out, command);
    check_holds(here.run({command, "--help"}).out, "--plugin PATH");
    CHECK(here.run({"help", command}).out == here.run({command, "--help"}).out);
  }
  check_holds(here.run({"--version"}).out, "lawsmith ");
  here.refuses({"fti"}, {"Did you mean 'fit'?"});
  here.refuses({"fit"}, {"DATA is missing"});
  here.refuses({"fit", "law.csv", "extra"}, {"unexpected 'extra'"});
  here.refuses({"fit", "law.csv", "--tagret", "y"}, {"Did you mean '--target'?"});
  here.refuses({"fit", "law.csv", "--seed", "1", "--seed", "2"}, {"given twice"});
}

}  // namespace lawsmith::test
