#include "lawsmith/complexity.hpp"

#include "lawsmith/error.hpp"
#include "lawsmith/text.hpp"
#include "support/bundled.hpp"
#include "support/catch.hpp"

namespace lawsmith::test {
namespace {

int size_of(const std::string& text, const Complexity& complexity,
            const Language& language = make_language({"x", "y"})) {
  return complexity.measure(parse(text, language), language);
}

}  // namespace

TEST_CASE("nodes and depth count what they say") {
  const auto nodes = bundled<Complexity>("nodes");
  const auto depth = bundled<Complexity>("depth");
  CHECK(size_of("x", *nodes) == 1);
  CHECK(size_of("x", *depth) == 1);
  CHECK(size_of("2.5*x^(3/2)/y", *nodes) == 7);
  CHECK(size_of("x*y + sin(exp(x))", *depth) == 4);
}

TEST_CASE("weighted counts nodes until it is given weights") {
  CHECK(size_of("2.5*x^(3/2)/y", *bundled<Complexity>("weighted")) == 7);
}

TEST_CASE("weighted finds its weights by name in any language") {
  const auto weighted = bundled<Complexity>("weighted", {{"operators", NumberMap{{"exp", 1000}}},
                                                         {"variables", NumberMap{{"y", 0}}},
                                                         {"operator", 100.0},
                                                         {"variable", 10.0},
                                                         {"constant", 2.0}});
  CHECK(size_of("exp(x)*y + 2.5", *weighted) == 1212);
  CHECK(size_of("exp(x)*y + 3", *weighted, make_language({"y", "z", "x"}, {"exp", "mul"})) == 1212);
}

TEST_CASE("weighted tells apart names that look alike") {
  const auto weighted =
      bundled<Complexity>("weighted", {{"variables", NumberMap{{"a1z", 10}, {"a2z", 100}}}});
  CHECK(size_of("a1z + a2z + a3z", *weighted, make_language({"a1z", "a2z", "a3z"})) == 113);
}

TEST_CASE("weighted rounds the sum, and not each weight") {
  const auto weighted = bundled<Complexity>("weighted", {{"operator", 0.3}, {"variable", 0.3}});
  CHECK(size_of("x", *weighted) == 0);
  CHECK(size_of("x*y", *weighted) == 1);
  CHECK(size_of("x*y + x", *weighted) == 2);
}

TEST_CASE("weighted names what the run lacks") {
  const auto check = [](const std::string& key, const std::string& name) {
    bundled<Complexity>("weighted", {{key, NumberMap{{name, 2}}}})->check(make_language({"speed"}));
  };
  CHECK_NOTHROW(check("operators", "sqrt"));
  CHECK_NOTHROW(check("variables", "speed"));
  CHECK_THROWS_AS(check("operators", "speed"), InputError);
  CHECK_THROWS_WITH(check("operators", "sqrtt"),
                    "weighted has a weight for 'sqrtt', but no operator has that name. "
                    "Did you mean 'sqrt'?");
  CHECK_THROWS_WITH(check("variables", "sped"),
                    "weighted has a weight for 'sped', but no input has that name. "
                    "Did you mean 'speed'?");
}

}  // namespace lawsmith::test
