#include "support/workspace.hpp"

namespace lawsmith::test {

TEST_CASE("what a plugin throws ends the run under its own name, and the front is kept") {
  const Workspace here;
  const std::string plugin = LAWSMITH_BUILD_DIR "/tests/define/failing.so";
  const auto fails = [&](const std::string& settings, const std::string& culprit) {
    for (const std::string threads : {"1", "3"}) {
      CAPTURE(settings, threads);
      here.write(
          "e.yaml",
          "data: {file: law.csv}\nbudget: {evaluations: 50000, stop_early: false}\n" + settings);
      std::filesystem::remove_all(here / "r");
      const Outcome outcome =
          here.run({"run", "e.yaml", "--threads", threads, "--out", "r", "--plugin", plugin});
      CHECK(outcome.status == 1);
      check_holds(outcome.err, "error: " + culprit);
      const auto saved = nlohmann::json::parse(read_text(here / "r/result.json"));
      CHECK(saved["failure"].get<std::string>().starts_with(culprit));
      CHECK_FALSE(saved["targets"][0]["front"].empty());
    }
  };
  const std::string evolving = "\nfitters: [evolutionary]";
  fails("operators: [add, mul, brittle]" + evolving, "the operator 'brittle'");
  fails("operators: [add, mul, brittle_slope]" + evolving, "the operator 'brittle_slope'");
  fails("define: {f(x): 1/brittle(x)}" + evolving, "the operator 'brittle'");
  fails("loss: brittle" + evolving, "the loss 'brittle'");
  fails("complexity: brittle" + evolving, "the complexity 'brittle'");
  fails("fitters: [brittle]", "the fitter 'brittle'");
  fails("fitters: []\nselect: brittle", "the selector 'brittle'");
}

}  // namespace lawsmith::test
