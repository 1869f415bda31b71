#include <random>

#include "small_run.hpp"
#include "support/catch.hpp"

namespace lawsmith::test {

TEST_CASE("a forged checkpoint is refused or resumed, and never crashes") {
  SmallRun run({LAWSMITH_BUILD_DIR}, LAWSMITH_SOURCE_DIR "/examples/tables/drag.csv");
  REQUIRE(run.resume(run.body()));
  std::mt19937 random(1);
  int refused = 0;
  constexpr int trials = 150;
  for (int trial = 0; trial < trials; ++trial) {
    std::string body = run.body();
    for (int edit = 0; edit < 3; ++edit) {
      const auto byte = static_cast<char>(random());
      body[random() % body.size()] = byte;
    }
    refused += run.resume(body) ? 0 : 1;
  }
  CHECK(refused > 0);
  CHECK(refused < trials);
}

}  // namespace lawsmith::test
