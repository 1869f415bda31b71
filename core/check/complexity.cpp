#include <fmt/core.h>

#include <array>

#include "check/compare.hpp"
#include "check/kinds.hpp"
#include "lawsmith/text.hpp"
#include "lawsmith/variation.hpp"

namespace lawsmith::check {
namespace {

std::vector<Expression> random_formulas(const Language& language, std::uint64_t seed) {
  Variation variation(language, [&](Random& random) {
    constexpr std::array extremes = {0.0, 1e300, -1e-300};
    if (random.chance(0.6)) return variable(random.below(language.variables().size()));
    if (random.chance(0.3)) return exact_number(static_cast<int>(random.below(9)) - 4, 2);
    return free_number(random.chance(0.2) ? random.pick(extremes) : random.normal());
  });
  Random random{seed};
  std::vector<Expression> formulas(200);
  for (std::size_t i = 0; i < formulas.size(); ++i) variation.grow(formulas[i], i / 10, random);
  return formulas;
}

void check_range(const Complexity& complexity, const Language& language, std::uint64_t seed) {
  complexity.check(language);
  for (const Expression& formula : random_formulas(language, seed)) {
    const std::string text = print(formula, language);
    now_trying(text);
    const int size = complexity.measure(formula, language);
    if (size < 0) throw Fault(fmt::format("{} measures {}. It must be at least 0", text, size));
  }
}

/// An OperatorId is only a place in the experiment's list.
void check_operator_order(const Complexity& complexity, const Language& language,
                          std::uint64_t seed) {
  std::vector<std::string> names;
  for (const Operator& record : language.allowed()) names.insert(names.begin(), record.name);
  const Language reversed({language.known().begin(), language.known().end()}, names,
                          language.variables());
  for (const Expression& formula : random_formulas(language, seed)) {
    const std::string text = print(formula, language);
    now_trying(text);
    const int first = complexity.measure(formula, language);
    const int second = complexity.measure(parse(text, reversed), reversed);
    if (first == second) continue;
    throw Fault(fmt::format("{} measures {}, but {} with `operators` listed in reverse", text,
                            first, second));
  }
}

}  // namespace

Trials complexity_trials(const Complexity& complexity, const Language& language,
                         std::uint64_t seed) {
  Trials trials = {{"range", [&, seed] { check_range(complexity, language, seed); }}};
  const std::vector<Expression> formulas = random_formulas(language, seed);
  add_repeats(trials, {formulas.size(),
                       [&, formulas](std::size_t i) {
                         return std::vector<double>(1, complexity.measure(formulas[i], language));
                       },
                       [&, formulas](std::size_t i, std::size_t /*row*/) {
                         return "the measure of " + print(formulas[i], language);
                       }});
  trials.push_back(
      {"order of operators", [&, seed] { check_operator_order(complexity, language, seed); }});
  return trials;
}

}  // namespace lawsmith::check
