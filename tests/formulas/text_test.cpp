#include "lawsmith/text.hpp"

#include <limits>

#include "lawsmith/error.hpp"
#include "samples.hpp"
#include "support/bundled.hpp"
#include "support/catch.hpp"

namespace lawsmith::test {
namespace {

using Table = std::vector<std::pair<std::string, std::string>>;

std::string repeated(const std::string& piece, std::size_t count) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text += piece;
  return text;
}

void check_errors(const Table& table) {
  const Language language = make_language({"x", "speed", "é"});
  for (const auto& [text, expected] : table) {
    std::string message;
    try {
      parse(text, language);
    } catch (const InputError& error) {
      message = error.what();
    }
    INFO(text.substr(0, 40) << " gave: " << message);
    CHECK(message.find(expected) != std::string::npos);
  }
}

}  // namespace

TEST_CASE("printed formulas read back node for node") {
  const std::vector<std::vector<std::string>> tables{
      {"a", "b", "e"},
      {"pi", "exp", "flow rate", "a`b", "`", "温度", "2x", "1e3", "x-y", "{", "inf"}};
  Random random{1};
  for (const auto& allowed : operator_sets()) {
    for (const auto& names : tables) {
      const Language language = make_language(names, allowed);
      std::size_t faults = 0;
      for (std::size_t i = 0; i < formula_cases() / 10; ++i) {
        const auto operators = i % 2 == 0 ? language.allowed() : language.known();
        const Expression formula = random_formula(language, operators, random.below(20), random);
        const std::string text = print(formula, language);
        if (parse(text, language) != formula && ++faults < 5) FAIL_CHECK(text);
      }
      CHECK(faults == 0);
    }
  }
}

TEST_CASE("free constants read back bit for bit") {
  const Language language = make_language({"x"});
  using Limits = std::numeric_limits<double>;
  for (const double value : {0.0, -0.0, 1.0, 0.1, 1e15, 1e22, -1.0 / 3, Limits::max(),
                             Limits::min(), Limits::denorm_min()}) {
    const Expression formula{free_number(value)};
    CHECK(parse(print(formula, language), language) == formula);
  }
}

TEST_CASE("formulas print with no needless brackets") {
  const Language language = make_language({"x", "y", "flow rate", "exp"});
  for (const auto& [given, expected] : Table{{"((x + y)) + (x*y)", "x + y + x*y"},
                                             {"x - (y - x)", "x - (y - x)"},
                                             {"x/(y*x)", "x/(y*x)"},
                                             {"x ** y ** 3", "x^y^3"},
                                             {"(x^y)^3", "(x^y)^3"},
                                             {"-(x^2)", "-x^2"},
                                             {"(-x)^2", "(-x)^2"},
                                             {"square(x)", "x^2"},
                                             {"pow(x, 2)", "pow(x, 2)"},
                                             {"add(x, neg(y))", "x + -y"},
                                             {"x^(6/4)", "x^(3/2)"},
                                             {"2. * .5e1", "2.0*5.0"},
                                             {"(3*pi/2)*x", "3*pi/2*x"},
                                             {"`flow rate`*exp(exp)", "`flow rate`*exp(`exp`)"},
                                             {"where(less(x,y),x,0)", "where(less(x, y), x, 0)"}}) {
    CHECK(print(parse(given, language), language) == expected);
  }
}

TEST_CASE("a column called pi hides the number, but for pi()") {
  const Language language = make_language({"pi"});
  CHECK(parse("pi", language) == Expression{variable(0)});
  CHECK(parse("2*pi()", language) == Expression{exact_number(2, 1, true)});
}

TEST_CASE("a parse error names the position and the cause") {
  check_errors(
      {{"", "position 1 of the formula: expected a number, a name or '(', but found the end"},
       {"é + ", "position 5 of"},
       {"2x", "position 2 of the formula: expected an operator, but found 'x'"},
       {"(x", "expected ')'"},
       {"x)", "expected an operator"},
       {"sped", "'speed'"},
       {"sqr(x)", "no operator is called 'sqr'"},
       {"sin + x", "needs brackets"},
       {"sin(x, x)", "'sin' takes 1 argument, not 2"},
       {"max()", "'max' takes 2 arguments, not 0"},
       {"x % 2", "'%' has no meaning here"},
       {std::string("x\0", 2), "a control character"},
       {"`speed", "never closed"},
       {"1e999", "not a value that a constant can have"}});
}

TEST_CASE("formulas are read up to the limits, and refused beyond them") {
  const Language language = make_language({"x"});
  const auto nested = [](std::size_t depth) {
    return repeated("sin(", depth) + "x" + repeated(")", depth);
  };
  const std::string longest = "-x" + repeated(" + x", max_nodes / 2 - 1);
  for (const std::string& text : {nested(max_formula_nesting), longest}) {
    CHECK(print(parse(text, language), language) == text);
  }
  check_errors({{nested(max_formula_nesting + 1), "nested more than 1000 deep"},
                {repeated("-", 100'000) + "x", "nested more than"},
                {repeated("x^", 100'000) + "x", "nested more than"},
                {"-" + longest, "more than 10000 nodes"},
                {"x" + repeated(" ", max_formula_bytes), "longer than 1000000 bytes"}});
}

}  // namespace lawsmith::test
