#include "lawsmith/problem.hpp"

#include <algorithm>

#include "idle_objective.hpp"
#include "lawsmith/random.hpp"
#include "lawsmith/text.hpp"
#include "support/bundled.hpp"
#include "support/catch.hpp"

namespace lawsmith::test {
namespace {

struct Admission {
  Language language = make_language({"x", "y"}, {"add", "mul", "pow", "exp"});
  OperatorId exp = language.find("exp").value();
  OperatorId pow = language.find("pow").value();
  IdleObjective objective;
  std::shared_ptr<const Complexity> complexity = bundled<Complexity>("nodes");

  [[nodiscard]] std::optional<int> admits(ExpressionView formula, Constraints limits) const {
    return Problem{language, objective, *complexity, std::move(limits)}.admits(formula);
  }
  [[nodiscard]] bool allows(const std::string& text, Constraints limits = {}) const {
    return admits(parse(text, language), std::move(limits)).has_value();
  }

  /// The extremes of a formula, noted from the root down as it grows.
  struct Extremes {
    int depth = 0;
    int exp_below_exp = 0;
    int exponent_size = 0;
  };
  void grow(Expression& nodes, Random& random, Extremes& seen, int level, int exp_above) const {
    seen.depth = std::max(seen.depth, level);
    if (level == 6 || random.chance(0.25)) {
      nodes.push_back(variable(random.below(2)));
      return;
    }
    const auto id = static_cast<OperatorId>(random.below(language.allowed().size()));
    if (id == exp) seen.exp_below_exp = std::max(seen.exp_below_exp, exp_above++);
    for (std::size_t i = 0; i < language[id].arity; ++i) {
      grow(nodes, random, seen, level + 1, exp_above);
    }
    if (id == pow) seen.exponent_size = std::max<int>(seen.exponent_size, nodes.back().size);
    push_operation(nodes, id, language[id].arity);
  }
};

}  // namespace

TEST_CASE_METHOD(Admission, "a problem admits only its own operators") {
  CHECK(allows("exp(x)*y"));
  CHECK_FALSE(allows("x - y"));
  CHECK_FALSE(admits({}, {}).has_value());
}

TEST_CASE_METHOD(Admission, "nesting counts along a path, and not across branches") {
  const Constraints limits{.nested = {{pow, exp, 1}}};
  CHECK(allows("exp(exp(x))", limits));
  CHECK(allows("(exp(x) + exp(y))^exp(x)", limits));
  CHECK_FALSE(allows("x + y^exp(x + exp(y))", limits));
}

TEST_CASE_METHOD(Admission, "size limits use the run's complexity measure") {
  complexity = bundled<Complexity>("weighted", {{"constant", 3.0}});
  CHECK(admits(parse("x*2.5", language), {.max_size = 5}) == 5);
  CHECK_FALSE(allows("x*2.5", {.max_size = 4}));
  CHECK(allows("x^y", {.arguments = {{pow, {1, 1}}}}));
  CHECK_FALSE(allows("x^2.5", {.arguments = {{pow, {1, 1}}}}));
}

TEST_CASE_METHOD(Admission, "each limit admits a formula that meets it, and none that passes it") {
  Random random{3};
  for (int trial = 0; trial < 500; ++trial) {
    Expression formula;
    Extremes seen;
    grow(formula, random, seen, 1, 0);
    const int size = static_cast<int>(formula.size());
    const Constraints tight{size,
                            seen.depth,
                            {{exp, exp, seen.exp_below_exp}},
                            {{pow, {Constraints::unlimited, seen.exponent_size}}}};
    INFO(print(formula, language));
    REQUIRE(admits(formula, tight) == size);

    Constraints limits = tight;
    for (int* limit : {&limits.max_size, &limits.max_depth, &limits.nested[0].most,
                       &limits.arguments[0].most[1]}) {
      if (*limit == 0) continue;
      --*limit;
      REQUIRE_FALSE(admits(formula, limits).has_value());
      ++*limit;
    }
  }
}

}  // namespace lawsmith::test
