#include <algorithm>
#include <csignal>

#include "sweeps/seeds.hpp"

namespace lawsmith::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

const fs::path sources = LAWSMITH_SWEEP_TESTS;
const std::string on_law = "data: {file: law.csv}\nbudget: {evaluations: 3000}\n";

json result_in(const fs::path& folder) { return json::parse(read_text(folder / "result.json")); }

TEST_CASE("Each run of a sweep is the run that its settings give alone") {
  const SixSeeds here("5000");
  const json sweep = here.result({"run", "seeds.yaml", "--set", "sweep.loss=[mse, mae]", "--set",
                                  "validation.share=0.25", "--out", "all", "--threads", "3"});
  REQUIRE(sweep["runs"].size() == 12);
  CHECK(sweep["runs"][3]["settings"] == json{{"seed", "2"}, {"loss", "mae"}});
  const json alone = here.result({"run", "seeds.yaml", "--set", "sweep=", "--seed", "2", "--set",
                                  "loss=mae", "--set", "validation.share=0.25"});
  CHECK(result_in(here / "all/run-0004")["targets"] == alone["targets"]);
  CHECK(predictions(here.run({"predict", "all/run-0004", "law.csv"})).size() == 24);
  CHECK(here.result({"resume", "all/run-0004", "--evaluations", "9000"})["notes"] ==
        alone["notes"]);
  here.refuses({"predict", "all", "law.csv"}, {"holds a sweep"});
  here.refuses({"fit", "law.csv", "--out", "all"}, {"already holds"});

  std::vector<double> losses;
  for (std::size_t run = 1; run < 12; run += 2)
    losses.push_back(sweep["runs"][run]["targets"][0]["test_loss"]);
  std::ranges::sort(losses);
  const json spread = sweep["comparison"][1]["test_loss"];
  CHECK(std::abs(spread["median"].get<double>() * 2 / (losses[2] + losses[3]) - 1) < 1e-12);
  CHECK(std::abs(spread["q1"].get<double>() * 4 / (3 * losses[1] + losses[2]) - 1) < 1e-12);
  const std::string summary = read_text(here / "all/summary.csv");
  CHECK(std::ranges::count(summary, '\n') == 13);
  check_holds(summary, "folder,seed,loss.name,target,formula,complexity,loss,r2,test_loss,");
  check_holds(summary, "\nrun-0004,2,mae,y,");
}

TEST_CASE("A parameter varies only in the runs that have its component") {
  const Workspace here;
  here.write("e.yaml", on_law +
                           "sweep:\n  fitters.evolutionary.islands: [2, 3]\n"
                           "  fitters: [lsrf5, evolutionary]\n");
  const json runs = here.result({"run", "e.yaml", "--out", "all", "--threads", "6"})["runs"];
  REQUIRE(runs.size() == 3);
  CHECK(runs[0]["settings"]["fitters.evolutionary.islands"].get<std::string>().empty());
  check_holds(read_text(here / "all/run-0003/experiment.yaml"), "islands: 3");
  check_holds(read_text(here / "all/run-0003/experiment.yaml"), "threads: 2");
}

TEST_CASE("The report of a sweep compares its settings, and keeps their text as text") {
  const SixSeeds here("2000");
  here.write("<b>.csv", read_text(here / "law.csv"));
  here.result({"run", "seeds.yaml", "--set", "sweep.data.file=[law.csv, <b>.csv]", "--out", "all"});
  REQUIRE(here.run({"report", "all"}).status == 0);
  const std::string page = read_text(here / "all/report.html");
  check_holds(page, "<td>&#60;b&#62;.csv</td><td>y</td><td>6/6</td>");
  check_holds(page, "<figcaption>y, law.csv");
  CHECK(page.find("<b>.csv") == std::string::npos);
  REQUIRE(here.run({"report", "all/run-0002"}).status == 0);
  CHECK(fs::exists(here / "all/run-0002/sample"));
}

TEST_CASE("Swept plugins are loaded again only if flags name them") {
  const Workspace here;
  const std::string climb = library("sweep_climb");
  here.write("e.yaml", on_law + "fitters: [lsrf5]\nsweep: {plugins: [[], " + climb + "]}");
  here.result({"run", "e.yaml", "--out", "all"});
  fs::remove_all(here / "all/run-0002");
  here.refuses({"resume", "all"}, {"sweep_climb", "--plugin"});
  CHECK(here.result({"resume", "all", "--plugin", climb})["runs"][1]["status"] == "exact");
}

TEST_CASE("A resumed sweep keeps a parameter that a flag gave to a default fitter") {
  const Workspace here;
  here.write("e.yaml", on_law + "sweep: {seed: [1, 2]}");
  here.result({"run", "e.yaml", "--out", "all", "--set", "fitters.evolutionary.islands=3"});
  const std::string first = read_text(here / "all/run-0002/experiment.yaml");
  check_holds(first, "islands: 3");
  fs::remove_all(here / "all/run-0002");
  here.result({"resume", "all"});
  CHECK(read_text(here / "all/run-0002/experiment.yaml") == first);
}

TEST_CASE("A flag fixes a swept key, and says so") {
  const SixSeeds here("2000");
  const Outcome outcome = here.run({"run", "seeds.yaml", "--seed", "9", "--json"});
  check_holds(outcome.err, "--seed sets seed for every run");
  CHECK(json::parse(outcome.out)["runs"].size() == 1);
  here.write("e.yaml", "sweep: {data.file: [no.csv, nor.csv], data.target: [y, [a, b]]}");
  const json sweep = here.result({"fit", "law.csv", "--config", "e.yaml", "--evaluations", "500"});
  CHECK(sweep["runs"].size() == 2);
  CHECK(sweep["comparison"].size() == 3);
  here.refuses({"refit", "law.csv", "k*a", "--config", "e.yaml"},
               {"e.yaml:1", "only `lawsmith run`"});
}

TEST_CASE("A file that extends another keeps its own paths and places") {
  const Workspace here;
  here.write("a/base.yaml", "data: {file: ../law.csv}\nsweep: {seed: [1, 2], loss: [mse, mae]}");
  here.write("b/c/mid.yaml", "extends: ../../a/base.yaml\nloss: huber");
  here.write("top.yaml", "sweep: {seed: [4, 5, 6]}\nextends: b/c/mid.yaml");
  check_holds(here.run({"check", "top.yaml"}).out, "a sweep of 3 runs on 1 table");
  here.write("a/base.yaml", "data: {file: ../law.csv}\nthreads: many");
  here.refuses({"check", "top.yaml"}, {"base.yaml:2:10", "threads"});
  here.write("a/base.yaml", "extends: ../top.yaml");
  here.refuses({"check", "top.yaml"}, {"base.yaml:1:10", "extend itself"});
  here.write("a/base.yaml", "extends: .");
  here.refuses({"check", "top.yaml"}, {"base.yaml:1:10", "no file"});
  for (int i = 0; i < 17; ++i)
    here.write(std::to_string(i) + ".yaml", "extends: " + std::to_string(i + 1) + ".yaml");
  here.refuses({"check", "0.yaml"}, {"limit of 16 files"});
}

TEST_CASE("A fault anywhere in the grid is found before the first run") {
  const Workspace here;
  here.write("other.csv", "a,z\n1,2\n2,4\n3,6\n");
  const auto refuses = [&](const std::string& sweep, const Words& parts) {
    here.write("e.yaml", on_law + "sweep:\n  " + sweep);
    here.refuses({"run", "e.yaml"}, parts);
    here.refuses({"check", "e.yaml"}, parts);
    CHECK_FALSE(fs::exists(here / "runs"));
  };
  refuses("seed: [1, -2]", {"e.yaml:4:13", "seed=-2"});
  refuses("seed: 3", {"e.yaml:4:9", "a list"});
  refuses("seed: []", {"no value"});
  refuses("seed: [1, 1]", {"twice"});
  refuses("sed: [1]", {"e.yaml:4", "Did you mean 'seed'"});
  refuses("data.file: [law.csv, gone.csv]", {"e.yaml:4:24", "gone.csv"});
  refuses("data.file: ['-']", {"in a file"});
  refuses("data.file: [law.csv, other.csv]\n  data.target: [a, y]", {"e.yaml:5:20", "other.csv"});
  refuses("fitters: [lsrf5]\n  fitters.evolutionary.islands: [2]", {"no run", "'evolutionary'"});
  std::string huge;
  for (const std::string key : {"a", "b", "c", "d", "e", "f"})
    huge += key + ": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]\n  ";
  refuses(huge, {"limit of 100000 runs"});
}

TEST_CASE("A run that throws or crashes is recorded, and the rest go on") {
  const Workspace here;
  const std::string plugin = library("sweep_mishap");
  here.write("e.yaml", on_law + "plugins: [" + plugin +
                           "]\nsweep: {fitters: [{mishap: {how: crash}}, mishap, lsrf5]}");
  const Outcome outcome = here.run({"run", "e.yaml", "--out", "all", "--threads", "1", "--json"});
  CHECK(outcome.status == 1);
  const json runs = json::parse(outcome.out)["runs"];
  check_holds(runs[0]["failure"], "signal 9");
  check_holds(runs[1]["failure"], "out of ideas");
  CHECK(runs[2]["status"] == "exact");

  const std::string summary = read_text(here / "all/summary.csv");
  check_holds(here.run({"resume", "all"}).err, "1 done, 2 failed, 0 left");
  CHECK(read_text(here / "all/summary.csv") == summary);
  here.write("mended", "");
  here.refuses({"resume", "all", "--retry"}, {"'mishap'", "--plugin"});
  CHECK(here.result({"resume", "all", "--retry", "--plugin", plugin})["runs"][0]["failure"]
            .get<std::string>()
            .empty());
}

TEST_CASE("A sweep that is stopped, killed or moved goes on to the same results") {
  const SixSeeds here("60000");
  const json whole = findings(here.result({"run", "seeds.yaml"}));
  for (const int signal : {SIGINT, SIGKILL}) {
    const TempFolder there;
    for (const char* file : {"law.csv", "seeds.yaml"})
      there.write(fs::path("old") / file, read_text(here / file));
    Process sweep(
        {lawsmith_program, "run", "seeds.yaml", "--out", (here / "x").string(), "--threads", "1"},
        there / "old");
    here.wait_for("x/run-0002/checkpoint");
    sweep.signal(SIGSTOP);
    here.refuses({"resume", "x"}, {"in use"});
    sweep.signal(signal);
    sweep.signal(SIGCONT);
    CHECK(sweep.wait().status == (signal == SIGINT ? 130 : -SIGKILL));
    const std::string first = read_text(here / "x/run-0001/result.json");

    there.write("old/law.csv", "a,b,y\n1,2,3\n2,3,5\n");
    here.refuses({"resume", "x"}, {"law.csv have changed"});
    there.write("old/law.csv", read_text(here / "law.csv"));
    fs::rename(here / "x", here / "moved");
    CHECK(findings(here.result({"resume", "moved", "--threads", "2"})) == whole);
    CHECK(read_text(here / "moved/run-0001/result.json") == first);
    fs::remove_all(here / "moved");
  }
}

TEST_CASE("A sweep of format 1 resumes beside its table, and a newer one is refused") {
  const Workspace here;
  fs::copy(sources / "format_1", here / "old", fs::copy_options::recursive);
  const json runs = here.result({"resume", "old/sweep"})["runs"];
  REQUIRE(runs.size() == 2);
  CHECK(runs[0]["seconds"] == result_in(sources / "format_1/sweep/run-0001")["seconds"]);
  CHECK(runs[1]["settings"] == json{{"data.file", "=line.csv"}, {"seed", "2"}});
  CHECK(runs[1]["status"] == "exact");
  check_holds(read_text(here / "old/sweep/summary.csv"), "'=line.csv");
  here.write("old/sweep/sweep-manifest.yaml", "format: 2\n");
  here.refuses({"resume", "old/sweep"}, {"format 2", "newer"});
}

TEST_CASE("The examples compare bundled fitters and one from outside, on three tables") {
  const Workspace here;
  const fs::path examples = sources / "../../examples/sweeps";
  const json groups = here.result({"run", examples / "fitters.yaml", "--evaluations", "3000",
                                   "--plugin", library("sweep_climb")})["comparison"];
  REQUIRE(groups.size() == 12);
  CHECK(groups[11]["settings"] == json{{"data.file", "../tables/peak.csv"}, {"fitters", "climb"}});
  for (const json& group : groups) CHECK(group["done"] == 3);
  CHECK(groups[3]["r2"]["median"] > 0.5);
  check_holds(here.run({"check", examples / "islands.yaml"}).out, "36 runs on 3 tables");
}

}  // namespace
}  // namespace lawsmith::test
