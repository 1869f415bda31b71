#include <fmt/core.h>

#include "check/compare.hpp"
#include "check/kinds.hpp"

namespace lawsmith::check {
namespace {

/// A front of so many formulas, each larger and better than the last.
Front front_of(std::size_t entries, std::uint64_t seed) {
  Random random{seed, entries};
  Front front;
  double loss = 1;
  while (front.entries().size() < entries) {
    loss *= random.uniform(0.1, 0.99);
    const int complexity = 2 * static_cast<int>(front.entries().size()) + 1;
    front.offer({{free_number(loss)}, complexity, {loss, complexity + 5 * std::log(loss)}});
  }
  return front;
}

}  // namespace

Trials selector_trials(const Selector& selector, const Problem& problem, std::uint64_t seed) {
  constexpr std::size_t fronts = 12;
  const auto describe = [](std::size_t i, std::size_t /*row*/) {
    return fmt::format("the choice from a front of {}", i + 1);
  };
  const auto choose = [&, seed, describe](std::size_t i) {
    now_trying(describe(i, 0));
    selector.check(problem.objective);
    const std::size_t row = selector.choose(front_of(i + 1, seed));
    if (row > i) throw Fault(fmt::format("{} is row {}, which it lacks", describe(i, 0), row));
    return std::vector{static_cast<double>(row)};
  };
  Trials trials;
  add_repeats(trials, {fronts, choose, describe});
  return trials;
}

}  // namespace lawsmith::check
