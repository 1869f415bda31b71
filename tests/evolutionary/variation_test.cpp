#include "lawsmith/variation.hpp"

#include <set>

#include "lawsmith/text.hpp"
#include "support/bundled.hpp"
#include "support/catch.hpp"

namespace lawsmith::test {
namespace {

Node any_variable(Random& random) { return variable(random.below(3)); }

using Edit = bool (Variation::*)(Expression&, Random&);

}  // namespace

TEST_CASE("An edit gives the formulas that its name promises, and no others") {
  const Language language = make_language({"a", "b", "c"}, {"add", "sub", "mul"});
  const auto outcomes = [&](const std::string& text, Edit edit) {
    Variation variation(language, [](Random&) { return variable(2); });
    Random random{1};
    std::set<std::string> seen;
    for (int i = 0; i < 200; ++i) {
      Expression formula = parse(text, language);
      if ((variation.*edit)(formula, random)) seen.insert(print(formula, language));
    }
    return seen;
  };
  using Texts = std::set<std::string>;
  CHECK(outcomes("(a + b)*c", &Variation::rotate) == Texts{"a + b*c", "a*c + b"});
  CHECK(outcomes("(a - b)*c", &Variation::swap_arguments) == Texts{"(b - a)*c"});
  CHECK(outcomes("(a + b)*c", &Variation::delete_node) == Texts{"a*c", "b*c", "a + b", "c"});
  CHECK(outcomes("(a + b)*a", &Variation::replace_by_leaf) == Texts{"c*a", "c"});
  CHECK(outcomes("a + b", &Variation::change_operator) == Texts{"a - b", "a*b"});
  CHECK(outcomes("a + b", &Variation::change_leaf) == Texts{"c + b", "a + c"});
  CHECK(outcomes("a + b", &Variation::rotate).empty());
}

TEST_CASE("Random edits keep a formula well formed, with operators of one to three arguments") {
  const Language language = make_language({"a", "b", "c"}, {"sub", "mul", "sin", "where"});
  const std::array<Edit, 8> edits{&Variation::change_operator, &Variation::change_leaf,
                                  &Variation::add_node,        &Variation::insert_node,
                                  &Variation::delete_node,     &Variation::replace_by_leaf,
                                  &Variation::rotate,          &Variation::swap_arguments};
  Variation variation(language, any_variable);
  Random random{2};
  for (int trial = 0; trial < 2000; ++trial) {
    Expression formula;
    variation.grow(formula, random.below(8), random);
    const Expression before = formula;
    if (!(variation.*random.pick(edits))(formula, random)) REQUIRE(formula == before);
    if (trial % 4 == 1) variation.graft(formula, formula, random);
    if (trial % 4 == 2) variation.join(formula, before, random);
    REQUIRE(language.allows(formula));
    REQUIRE(parse(print(formula, language), language) == formula);
  }
}

}  // namespace lawsmith::test
