#include "findings.hpp"
#include "idle_objective.hpp"
#include "lawsmith/error.hpp"
#include "lawsmith/selector.hpp"
#include "support/bundled.hpp"
#include "support/catch.hpp"

namespace lawsmith::test {
namespace {

std::size_t choice(const std::string& selector, const Front& front) {
  return bundled<Selector>(selector)->choose(front);
}

}  // namespace

TEST_CASE("each selector follows its own rule") {
  const Front front = front_of({finding(1, 1000, 90), finding(3, 10, 60), finding(5, 4, 40),
                                finding(7, 1.4, 45), finding(9, 1.1, 50), finding(11, 1, 55)});
  CHECK(choice("score", front) == 1);
  CHECK(choice("description_length", front) == 2);
  CHECK(choice("best", front) == 3);
  CHECK(choice("accuracy", front) == 5);
}

TEST_CASE("description_length prefers a rounded formula to a slightly closer one of its size") {
  const Front front = front_of({finding(1, 9, 50), finding(3, 0.010, 20), finding(3, 0.012, 12)});
  CHECK(front.entries()[choice("description_length", front)].quality.loss == 0.012);
  CHECK(front.entries()[choice("accuracy", front)].quality.loss == 0.010);
}

TEST_CASE("selectors work with zero and negative losses") {
  const Front zero = front_of({finding(1, 5), finding(3, 1), finding(5, 0)});
  const Front negative =
      front_of({finding(1, -0.1), finding(3, -3), finding(5, -8), finding(7, -8.1)});
  for (const char* name : {"best", "score", "accuracy"}) CHECK(choice(name, zero) == 2);
  CHECK(choice("score", negative) == 1);
  CHECK(choice("best", negative) == 2);
  CHECK(choice("accuracy", negative) == 3);
}

TEST_CASE("best takes the simplest exact formula") {
  std::vector findings{finding(1, 5), finding(3, 1e-12), finding(5, 1e-30)};
  CHECK(choice("best", front_of(findings)) == 2);
  findings[1].quality.exact = findings[2].quality.exact = true;
  CHECK(choice("best", front_of(findings)) == 1);
}

TEST_CASE("a front of one leaves no choice") {
  for (const char* name : {"description_length", "best", "score", "accuracy"}) {
    CHECK(choice(name, front_of({finding(1, 0)})) == 0);
  }
}

TEST_CASE("description_length alone needs a likelihood") {
  IdleObjective objective;
  CHECK_THROWS_AS(bundled<Selector>("description_length")->check(objective), Unsuitable);
  CHECK_NOTHROW(bundled<Selector>("best")->check(objective));
  objective.likelihood = true;
  CHECK_NOTHROW(bundled<Selector>("description_length")->check(objective));
}

}  // namespace lawsmith::test
