#include <csignal>

#include "noisy.hpp"

namespace lawsmith::test {

namespace fs = std::filesystem;

TEST_CASE("the sample folder of format 1 predicts and resumes") {
  const Workspace here;
  const std::string sample = LAWSMITH_SOURCE_DIR "/tests/runs/format_1";
  const auto saved = nlohmann::json::parse(read_text(sample + "/result.json"));
  const auto values = predictions(here.run({"predict", sample, here.write("x.csv", "x\n4\n")}));
  CHECK(std::abs(values.at(0) - 16) < 0.2);

  const auto resumed = here.result({"resume", sample, "--out", "r", "--evaluations", "1"});
  check_holds(resumed["notes"].dump(), "another build");
  CHECK(chosen_formula(resumed) == chosen_formula(saved));
  CHECK(resumed["evaluations"] == saved["evaluations"]);
  CHECK(here.result({"resume", "r", "--evaluations", "5000"})["evaluations"] >
        saved["evaluations"]);
}

TEST_CASE("a damaged or newer checkpoint is refused, and the run resumes without it") {
  const Noisy here;
  const auto first = here.result(Noisy::fit("r", 3000));
  const std::string result = read_text(here / "r/result.json");
  const std::string good = read_text(here / "r/checkpoint");
  const auto refuses = [&](const std::string& bytes, const char* cause) {
    here.write("r/checkpoint", bytes);
    here.refuses({"resume", "r", "--evaluations", "4000"}, {"r/checkpoint", cause});
  };
  refuses("", "damaged");
  refuses(good.substr(0, good.size() / 2), "checksum");
  refuses("lawsmith-checkpoint 2 anything", "has format 2");
  CHECK(read_text(here / "r/result.json") == result);

  fs::remove(here / "r/checkpoint");
  const auto resumed = here.result({"resume", "r", "--evaluations", "4000"});
  check_holds(resumed["notes"].dump(), "no checkpoint");
  CHECK(chosen_row(resumed)["description_length"] <=
        chosen_row(first)["description_length"].get<double>() + 1);
}

TEST_CASE("a kill before or during a save loses only the work since the last one") {
  const Noisy here;
  const auto straight = here.result(Noisy::fit("straight", 4000));
  here.write("r/experiment.yaml.part", "dat");
  here.refuses({"resume", "r"}, {"nothing to resume yet"});

  fs::copy(here / "straight/experiment.yaml", here / "r");
  here.refuses({"predict", "r", "t.csv"}, {"no result yet"});
  check_holds(here.result({"resume", "r", "--evaluations", "2000"})["notes"].dump(), "nothing yet");

  fs::create_symlink(here.write("precious", "text"), here / "r/checkpoint.part");
  check_same_end(here.result({"resume", "r", "--evaluations", "4000"}), straight);
  CHECK(read_text(here / "precious") == "text");
}

TEST_CASE("two runs never write to one folder") {
  const Noisy here;
  const auto process =
      here.start(Noisy::fit("r", 1'000'000'000, {"--set", "checkpoint_seconds=0.01"}));
  here.await_progress("r");
  here.refuses({"resume", "r"}, {"in use"});
  here.refuses(Noisy::fit("r", 10), {"already holds a run"});
  process->signal(SIGTERM);
  CHECK(process->wait().status == 128 + SIGTERM);
}

TEST_CASE("a full disk is reported early, and the front still reaches the terminal") {
  const Noisy here;
  // The cap, in KB, is on each file that the program writes.
  const Outcome at_once = here.shell("set -o pipefail; (ulimit -f 0;", "fit t.csv) 2>&1 | cat");
  CHECK(at_once.status == 2);
  check_holds(at_once.out, "cannot write to the folder");

  const Outcome later = here.shell(
      "ulimit -f 16;", "fit t.csv --out r --evaluations 60000 --set checkpoint_seconds=1e-3");
  CHECK(later.status == 1);
  check_holds(later.err, "note: cannot write r/checkpoint");
  check_holds(later.out, "\ny = ");
  CHECK_FALSE(fs::exists(here / "r/checkpoint.part"));
  CHECK(here.result({"resume", "r", "--evaluations", "70000"})["notes"].size() <= 1);
}

}  // namespace lawsmith::test
