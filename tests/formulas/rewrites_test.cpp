#include <algorithm>
#include <array>

#include "lawsmith/text.hpp"
#include "samples.hpp"
#include "support/bundled.hpp"
#include "support/catch.hpp"

namespace lawsmith::test {
namespace {

using Table = std::vector<std::pair<std::string, std::string>>;

const std::vector<std::string> names{"a", "b", "c", "x", "y"};
const std::vector<Sign> positive(names.size(), Sign::positive);

void check_texts(const Language& language, const std::vector<Sign>& signs, const Table& table) {
  const auto nodes = bundled<Complexity>("nodes");
  Simplifier simplifier(language, *nodes, signs);
  for (const auto& [given, expected] : table) {
    INFO(given);
    const auto result = simplifier.restate(parse(given, language));
    CHECK((result ? print(*result, language) : "nothing") == expected);
  }
}

}  // namespace

TEST_CASE("exact rewrites fold, collect and cancel") {
  check_texts(make_language(names), {},
              {{"1*x + 0", "x"},
               {"x + y - x", "y"},
               {"x + x + x", "3*x"},
               {"x*x*x/x", "x^2"},
               {"2.0*(x*1.5)", "3.0*x"},
               {"1/2 + 1/3", "5/6"},
               {"a*x + a*y", "a*(x + y)"},
               {"exp(x)*exp(y)", "exp(x + y)"},
               {"log(exp(x))", "x"},
               {"cos(-x)", "cos(x)"},
               {"sin(x + pi/2)", "cos(x)"},
               {"sqrt(x^2)", "sqrt(x^2)"},
               {"((a*(1/4/pi))/(x*x))*b", "a*b/(4*pi*x^2)"}});
  check_texts(make_language(names), positive,
              {{"sqrt(x^2)", "x"}, {"log(a) - log(b)", "log(a/b)"}});
}

TEST_CASE("formulas come out as a person would write them") {
  check_texts(make_language(names), positive,
              {{"2*a^(4/3)*b^(-2/3)", "2*a^(4/3)/b^(2/3)"},
               {"0.023*a^(4/3)*b^(-2/3)*c^(-1/3)", "0.023*a^(4/3)/(b^(2/3)*c^(1/3))"},
               {"a^(1/2)*b^(1/2)*c^(-1/2)", "sqrt(a*b/c)"},
               {"1 - a^2*c^-2", "1 - (a/c)^2"},
               {"a^2*b^-2*c^1", "a^2*c/b^2"},
               {"1*a*b/sqrt(1 - b^2/c^2)", "a*b/sqrt(1 - (b/c)^2)"},
               {"1*a*b/(1 - a*b/3)", "a*b/(1 - a*b/3)"},
               {"-1/(22*pi)*x", "-x/(22*pi)"},
               {"5/pi*x", "5*x/pi"},
               {"3/(5*pi)*x/y", "3*x/(5*pi*y)"},
               {"1/2*x^-1", "1/(2*x)"},
               {"3/2*a*b", "3/2*a*b"},
               {"3*pi*pi*x^1", "3*pi^2*x"},
               {"exp(-1/2*x*x)", "exp(-x^2/2)"},
               {"1*a/exp(x)", "a*exp(-x)"},
               {"a + -0.073", "a - 0.073"},
               {"1*x - x/sqrt(pi)", "(1 - 1/sqrt(pi))*x"},
               {"1*a^-2 + b", "1/a^2 + b"},
               {"1*a^-0.73", "a^-0.73"},
               {"3910.0/(4 + log(x))", "3910.0/(log(x) + 4)"}});
}

TEST_CASE("only restate spends nodes on the usual form") {
  const Language language = make_language(names);
  const auto nodes = bundled<Complexity>("nodes");
  Simplifier simplifier(language, *nodes, positive);
  for (const auto& [given, terse, usual] : std::vector<std::array<std::string, 3>>{
           {"b + a^-2", "a^-2 + b", "1/a^2 + b"},
           {"x/(5*pi/3*y)", "x/(5*pi/3*y)", "3*x/(5*pi*y)"},
           {"a/sqrt(b*sqrt(c))*0.1 + -1.5", "0.1*a/sqrt(b*sqrt(c)) - 1.5",
            "0.1*a/(sqrt(b)*c^(1/4)) - 1.5"},
           {"(a^4/(b^2*c))^(1/3)*0.023", "0.023*(a^4/(b^2*c))^(1/3)",
            "0.023*a^(4/3)/(b^(2/3)*c^(1/3))"}}) {
    const Expression formula = parse(given, language);
    CHECK(print(simplifier.simplify(formula), language) == terse);
    CHECK(print(simplifier.restate(formula).value(), language) == usual);
  }
}

TEST_CASE("restate spells a formula with the allowed operators") {
  check_texts(make_language(names, {"add", "mul", "div", "sqrt", "sin"}), {},
              {{"x^2", "x*x"},
               {"x^(3/2)", "x*sqrt(x)"},
               {"x - y", "x + -1*y"},
               {"cos(x)", "sin(x + pi/2)"},
               {"exp(x)", "nothing"}});
}

TEST_CASE("rearrangements multiply out, factor, and find squares") {
  const Language language = make_language(names);
  const auto nodes = bundled<Complexity>("nodes");
  Simplifier simplifier(language, *nodes);
  for (const auto& [given, expected] : Table{{"a*(x + y)", "a*x + a*y"},
                                             {"1/x + 1/y", "(x + y)/(x*y)"},
                                             {"x^2 + 2*x*y + y^2", "(x + y)^2"}}) {
    INFO(given);
    CHECK(std::ranges::count(simplifier.rearrangements(parse(given, language)),
                             parse(expected, language)) == 1);
  }
}

TEST_CASE("an offset in a shared exponential is counted once") {
  const Language language = make_language(names);
  const auto nodes = bundled<Complexity>("nodes");
  Simplifier simplifier(language, *nodes);
  Random random{1};
  const Expression given = parse("(exp(x + 0.4) + a^b - 1)^2", language);
  const Reference reference(given, language, positive, random);
  REQUIRE(reference.reliable_rows() > 0);
  for (const Expression& other : simplifier.rearrangements(given)) {
    CHECK(reference.disagreement(other).empty());
  }
}

TEST_CASE("a new operator takes part through its facts alone") {
  std::vector<Operator> known = bundled_operators();
  const auto invent = [&](const std::string& name, const std::string& kernels_of, Facts facts) {
    Operator& record = known.emplace_back(*bundled<Operator>(kernels_of));
    record.name = name;
    record.facts = std::move(facts);
  };
  invent("stretch", "sinh", {.parity = Parity::odd});
  invent("squash", "asinh", {.undoes = "stretch"});
  invent("wave", "cos", {.parity = Parity::even, .period = 2 * std::numbers::pi});
  invent("top", "max", {.commutative = true, .associative = true, .idempotent = true});
  invent("secret", "tanh", {});
  const Language language(
      known, {"add", "sub", "mul", "neg", "stretch", "squash", "wave", "top", "secret"}, names);
  check_texts(language, {},
              {{"stretch(-x) + stretch(x)", "0"},
               {"squash(stretch(x))", "x"},
               {"wave(4*pi - x)", "wave(x)"},
               {"top(y, top(x, y))", "top(x, y)"},
               {"secret(0) + x", "x"},
               {"secret(-x) + secret(x) - secret(x)", "secret(-x)"}});
}

TEST_CASE("the largest and deepest formulas are simplified safely") {
  const Language language = make_language(names);
  const auto nodes = bundled<Complexity>("nodes");
  Simplifier simplifier(language, *nodes, positive);
  Random random{2};
  // The longest chain that can be held, and the deepest that the algebra takes on.
  const bool is_longest = GENERATE(true, false);
  for (const std::string pattern : {"sin(x)", "x*a + b", "1/(x + 1)", "sqrt(x*a)", "x + sin(1.5*a)",
                                    "x*(a + 1.5)", "log(x*a)*b", "a^x", "(x - a)^-2", "exp(x)/b"}) {
    INFO(pattern);
    // Each step takes the formula so far as its x.
    const Expression step = parse(pattern, language);
    const auto hole = std::ranges::find(step, variable(3));
    const std::size_t steps =
        is_longest ? (max_nodes - 1) / (step.size() - 1) : 998 / (depth(step) - 1);
    Expression formula;
    for (std::size_t i = 0; i < steps; ++i) formula.insert(formula.end(), step.begin(), hole);
    formula.push_back(variable(3));
    for (std::size_t i = 0; i < steps; ++i) {
      for (const Node& node : ExpressionView(hole + 1, step.end())) {
        if (node.is_operation()) {
          push_operation(formula, node.index, node.arity);
        } else {
          formula.push_back(node.is_free() ? free_number(random.uniform(0, 0.01)) : node);
        }
      }
    }
    const Expression result = simplifier.simplify(formula);
    CHECK(result.size() <= formula.size());
    CHECK(Reference(formula, language, positive, random).disagreement(result).empty());
  }
}

}  // namespace lawsmith::test
