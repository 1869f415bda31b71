#include <algorithm>
#include <cmath>

#include "findings.hpp"
#include "lawsmith/random.hpp"
#include "support/catch.hpp"

namespace lawsmith::test {
namespace {

constexpr int largest_complexity = 8;

/// Few distinct values, of either sign, so that ties are common.
std::vector<Finding> random_findings(Random& random) {
  std::vector<Finding> findings(1 + random.below(40));
  for (Finding& made : findings) {
    const int size = 1 + static_cast<int>(random.below(largest_complexity));
    const double loss = std::floor(random.uniform(0, 12)) - size;
    const double description = std::floor(random.uniform(0, 12)) - size;
    made = finding(size, loss, description);
  }
  return findings;
}

Bar lowest_up_to(int complexity, std::span<const Finding> findings) {
  Bar lowest;
  for (const Finding& one : findings) {
    if (one.complexity > complexity) continue;
    lowest.loss = std::min(lowest.loss, one.quality.loss);
    lowest.description = std::min(lowest.description, one.quality.description);
  }
  return lowest;
}

}  // namespace

TEST_CASE("the front keeps the lowest loss and the shortest description up to each size") {
  Random random{1};
  for (int trial = 0; trial < 300; ++trial) {
    const auto offered = random_findings(random);
    const Front front = front_of(offered);
    for (int size = 0; size <= largest_complexity; ++size) {
      CAPTURE(trial, size);
      const Bar expected = lowest_up_to(size, offered);
      REQUIRE(front.bar(size).loss == expected.loss);
      REQUIRE(front.bar(size).description == expected.description);
    }
    REQUIRE(front.leader()->quality.description ==
            lowest_up_to(largest_complexity, offered).description);
  }
}

TEST_CASE("the front is in order, and each entry beats all others as simple in some way") {
  Random random{2};
  for (int trial = 0; trial < 300; ++trial) {
    const Front front = front_of(random_findings(random));
    const auto entries = front.entries();
    CAPTURE(trial);
    REQUIRE(std::ranges::is_sorted(entries, {}, [](const Finding& entry) {
      return std::pair(entry.complexity, -entry.quality.loss);
    }));
    for (std::size_t i = 0; i < entries.size(); ++i) {
      std::vector<Finding> others(entries.begin(), entries.end());
      others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
      const Bar bar = lowest_up_to(entries[i].complexity, others);
      const Assessment& quality = entries[i].quality;
      REQUIRE((quality.loss < bar.loss || quality.description < bar.description));
      REQUIRE(std::isfinite(front.score(i)));
      REQUIRE(front.score(i) >= 0);
    }
  }
}

TEST_CASE("the front refuses an invalid loss and a repeat") {
  Front front;
  CHECK_FALSE(front.offer(finding(1, invalid_loss, 1)));
  CHECK_FALSE(front.offer(finding(1, std::nan(""), 1)));
  CHECK(front.leader() == nullptr);
  CHECK(front.offer(finding(1, 2)));
  CHECK_FALSE(front.offer(finding(1, 2)));
  CHECK(front.entries().size() == 1);
}

TEST_CASE("a score is the fall in the loss's logarithm per unit of complexity") {
  const Front front = front_of({finding(1, 100), finding(5, 10), finding(6, 5)});
  CHECK(front.score(0) == 0);
  CHECK(front.score(1) == Approx(std::log(10) / 4));
  CHECK(front.score(2) == Approx(std::log(2)));
  CHECK(front.leader()->quality.loss == 5);
}

}  // namespace lawsmith::test
