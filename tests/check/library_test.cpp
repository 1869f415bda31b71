#include <regex>

#include "support/workspace.hpp"

namespace lawsmith::test {
namespace {

const std::string bundled_folder = LAWSMITH_BUILD_DIR "/lib/lawsmith/plugins";

/// What `check` says of a library of planted faults.
struct Planted {
  explicit Planted(const std::string& name, Words flags = {}) {
    flags.insert(flags.begin(),
                 {"check", LAWSMITH_BUILD_DIR "/tests/check/planted/" + name + ".so"});
    const Outcome outcome = Workspace().run(flags);
    INFO(outcome.err);
    CHECK(outcome.status == 1);
    text = outcome.out;
  }
  /// One of the lines below the component's heading matches; `#` stands for a number.
  void fails(const std::string& component, const std::string& line) const {
    const std::string pattern = std::regex_replace(line, std::regex("#"), "-?[0-9][-+.e0-9]*");
    CAPTURE(text, component, line);
    CHECK(std::regex_search(text, std::regex("FAILED  " + component + "\n(?: .*\n)* +" + pattern)));
  }

  std::string text;
};

}  // namespace

TEST_CASE("Every bundled library passes") {
  const Outcome outcome = Workspace().run({"check", bundled_folder});
  INFO(outcome.out << outcome.err);
  CHECK(outcome.status == 0);
  for (const char* line : {"operator sin:", "loss mse:", "complexity nodes:", "selector best:",
                           "fitter evolutionary:"}) {
    check_holds(outcome.out, std::string("ok      ") + line);
  }
}

TEST_CASE("Faults of operators are caught, each with its input") {
  const Planted planted("operators");
  const auto fails = [&](const std::string& name, const std::string& line) {
    planted.fails("operator " + name, line);
  };
  check_holds(planted.text, "ok      operator sound:");
  fails("wrong_derivative",
        R"(derivatives: .*\(#\) by argument 1 is #, but finite differences give #)");
  fails("false_commutative", R"(commutative: \w+\((#), (#)\) is #, but \w+\(\2, \1\) is #)");
  for (const std::string fact : {"role", "associative", "identity", "idempotent", "non_negative",
                                 "parity", "period", "undoes", "quarter_turn"}) {
    fails("false_" + fact, fact + R"(: .*\(#.* is #)");
  }
  fails("jumps", R"(smooth: jumps\(#\) is #, but jumps\(#\) is #)");
  fails("hides_nan", R"(NaN and infinities: hides_nan\(nan\) is 0)");
  fails("ignores_mask", "constants: .* when argument 1 is a constant");
  fails("clears_result", "vectors: .* when the result overwrites argument 1");
  fails("mixes_rows", "vectors: .* among other rows");
  fails("single_is_off", R"(single precision: single_is_off\(#\))");
  fails("one_thread", R"(threads: .*one_thread\(#\))");
  fails("throws", R"(.*it threw .*too big.* on throws\(-?inf\))");
  fails("crashes", R"(.*it crashed .* on crashes\(-?inf\))");
}

TEST_CASE("Faults of losses, measures and selectors are caught, each with its input") {
  const Planted planted("losses");
  planted.fails("loss keeps_state", "repeats: the loss at prediction #, target # was # at first");
  planted.fails("loss wrong_slope", "slopes: the slope at prediction #, target # is #, but");
  planted.fails("loss accepts_nan",
                "NaN and infinities: the loss at prediction nan, target # is 0");
  planted.fails("loss false_quadratic", "traits: `quadratic`.* prediction #");
  planted.fails("loss false_normal", "traits: Likelihood::normal.* prediction #");
  planted.fails("loss false_power", "traits: a power of 2.* prediction #");
  planted.fails("loss false_sigma", "traits: `uses_sigma`.* prediction #");
  planted.fails("loss upside_down", "traits: `estimates_target`.* prediction #");
  planted.fails("complexity drifts", "repeats: the measure of .+ was # at first");
  planted.fails("complexity negative", "range: .+ measures -1");
  planted.fails("complexity by_id", "order of operators: .+ measures #, but #");
  planted.fails("selector past_the_end", ".*a front of 1 is row 1");
  check_holds(planted.text, "skipped loss not_real");
}

TEST_CASE("Faults of fitters are caught, each with its round") {
  const Planted planted("fitters", {"--time", "3"});
  check_holds(planted.text, "ok      fitter sound:");
  planted.fails("fitter forgets", "save and restore: round 1 of task 0");
  planted.fails("fitter overspends", "budget: round 0 of task 0 made 500 evaluations");
  planted.fails("fitter counts_nothing", "budget: .* counted no evaluation");
  planted.fails("fitter hangs", "budget: it was still running after 3 s.* round 0 of task 0");
  planted.fails("fitter shares", "repeats: round 0 of task 0");
}

TEST_CASE("Only the named library is checked, and it must be a plugin") {
  const Workspace here;
  std::filesystem::create_symlink(bundled_folder + "/selectors.so", here / "link.so");
  const Outcome outcome = here.run({"check", "link.so"});
  CHECK(outcome.status == 0);
  check_holds(outcome.out, "ok      selector best:");
  CHECK(outcome.out.find("loss") == std::string::npos);

  here.refuses({"check", "absent.so"}, {"cannot load absent.so"});
  here.refuses({"check", here.write("text/a.so", "text")}, {"cannot load"});
  here.refuses({"check", here.write("empty/a.txt", "").parent_path()}, {"Is it built?"});
}

}  // namespace lawsmith::test
