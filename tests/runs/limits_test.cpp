#include <fmt/core.h>

#include "noisy.hpp"

namespace lawsmith::test {
namespace {

std::string times(int count, const std::string& text) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

/// Checks an experiment within 10 s of processor time and 500 MB.
Outcome check_capped(const Noisy& here, const std::string& experiment) {
  here.write("e.yaml", "data: {file: t.csv}\n" + experiment);
#ifdef LAWSMITH_SANITIZED
  // The sanitizer itself reserves terabytes.
  return here.shell("ulimit -t 100;", "check e.yaml");
#else
  return here.shell("ulimit -t 10 -d 500000;", "check e.yaml");
#endif
}

}  // namespace

TEST_CASE("an experiment or a formula past a limit is refused within a cap on time and memory") {
  const Noisy here;
  std::string aliases = "k0: &k0 [x, x]\n";
  std::string doubling = "define:\n  f0(x): x + x\n";
  for (int i = 1; i < 40; ++i) {
    aliases += fmt::format("k{0}: &k{0} [*k{1}, *k{1}]\n", i, i - 1);
    doubling += fmt::format("  f{0}(x): f{1}(f{1}(x))\n", i, i - 1);
  }
  const std::vector<std::pair<std::string, std::string>> cases{
      {aliases, "limit of 100000 values"},
      {"a: &a " + times(500'000, "x") + "\nb: [" + times(1000, "*a, ") + "]", "8 MB"},
      {"a: " + times(5000, "["), "limit of 32 levels"},
      {"a: " + times(999'000, "["), "100000 values"},
      {times(2 << 20, "#"), "limit of 1 MB"},
      {doubling, "2000"},
      {"guesses: " + times(100'000, "sin(") + "a", "nested more than 1000"},
      {"guesses: a" + times(400'000, "+a"), "more than 10000 nodes"}};
  for (const auto& [experiment, message] : cases) {
    const Outcome outcome = check_capped(here, experiment);
    CHECK(outcome.status == 2);
    check_holds(outcome.err, message);
  }
}

TEST_CASE("an experiment near the limits is read within the same cap") {
  const Noisy here;
  for (const std::string& experiment :
       {"guesses: [" + times(50'000, "a*b + c, ") + "a]",
        "guesses:\n" + times(50, "  - a" + times(4990, "+a") + "\n")}) {
    CHECK(check_capped(here, experiment).status == 0);
  }
}

}  // namespace lawsmith::test
