#include "lawsmith/text.hpp"
#include "samples.hpp"
#include "support/bundled.hpp"
#include "support/catch.hpp"

namespace lawsmith::test {
namespace {

struct Trial {
  const Language& language;
  const Complexity& complexity;
  const std::vector<Sign>& signs;
  Simplifier simplifier;
  Random random;
  std::size_t formulas = 0;
  std::size_t reliable_rows = 0;

  Expression draw(std::span<const Operator> operators) {
    return random_formula(language, operators, 2 + random.below(24), random);
  }

  void check(bool holds, const std::string& fault, ExpressionView given,
             ExpressionView result) const {
    if (holds) return;
    FAIL_CHECK(print(given, language) << " became " << print(result, language) << ": " << fault);
  }

  void check_rewrite(ExpressionView given, ExpressionView result) {
    const Reference reference(given, language, signs, random);
    ++formulas;
    reliable_rows += reference.reliable_rows();
    const std::string disagreement = reference.disagreement(result);
    check(disagreement.empty(), disagreement, given, result);
    check(language.allows(result), "an operator is not allowed", given, result);
  }
};

/// Spreads the cases over operator sets, complexity measures and what is known of signs.
void for_random_cases(std::size_t cases, void (*property)(Trial&)) {
  const std::vector measures{
      bundled<Complexity>("nodes"), bundled<Complexity>("depth"),
      bundled<Complexity>("description_length"),
      bundled<Complexity>("weighted", {{"operators", NumberMap{{"pow", 4}, {"div", 2}, {"neg", 0}}},
                                       {"constant", 2.5}})};
  const std::vector<std::vector<Sign>> knowledge{{},
                                                 {Sign::positive, Sign::non_negative, Sign::any}};
  const std::size_t each = cases / (operator_sets().size() * measures.size() * knowledge.size());
  std::uint64_t seed = 0;
  std::size_t formulas = 0;
  std::size_t reliable_rows = 0;
  for (const auto& allowed : operator_sets()) {
    const Language language = make_language({"a", "b", "c"}, allowed);
    for (const auto& complexity : measures) {
      for (const auto& signs : knowledge) {
        Trial trial{language, *complexity, signs, {language, *complexity, signs}, {cases, ++seed}};
        INFO("setting " << seed);
        for (std::size_t i = 0; i < each; ++i) property(trial);
        formulas += trial.formulas;
        reliable_rows += trial.reliable_rows;
      }
    }
  }
  CHECK(formulas > cases / 5);
  CHECK(reliable_rows > 6 * formulas);
}

}  // namespace

TEST_CASE("simplify keeps the value, adds no complexity, and comes to rest") {
  for_random_cases(formula_cases(), [](Trial& trial) {
    const Expression given = trial.draw(trial.language.allowed());
    const Expression result = trial.simplifier.simplify(given);
    trial.check_rewrite(given, result);
    trial.check(trial.complexity.measure(result, trial.language) <=
                    trial.complexity.measure(given, trial.language),
                "it is more complex", given, result);
    trial.check(trial.simplifier.simplify(result) == result, "it changes again", given, result);
    trial.check(parse(print(result, trial.language), trial.language) == result,
                "it does not read back", given, result);
  });
}

TEST_CASE("restate keeps the value within the allowed operators") {
  for_random_cases(formula_cases() / 2, [](Trial& trial) {
    static const Language usual = make_language(trial.language.variables());
    const Expression drawn = random_formula(usual, usual.allowed(), 10, trial.random);
    const Expression given = parse(print(drawn, usual), trial.language);
    if (const auto result = trial.simplifier.restate(given)) trial.check_rewrite(given, *result);
  });
}

TEST_CASE("rearrangements keep the value") {
  for_random_cases(formula_cases() / 3, [](Trial& trial) {
    const Expression given = trial.draw(trial.language.allowed());
    for (const Expression& other : trial.simplifier.rearrangements(given)) {
      trial.check_rewrite(given, other);
    }
  });
}

}  // namespace lawsmith::test
