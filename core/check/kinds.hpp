#pragma once

#include <cstdint>

#include "check/trial.hpp"
#include "lawsmith/fitter.hpp"
#include "lawsmith/loss.hpp"
#include "lawsmith/selector.hpp"

// The trials for each kind of component, each in the file of its name. They refer to their
// arguments, and call none of the component's code until they run.
namespace lawsmith::check {

Trials operator_trials(const Operator& record, std::uint64_t seed);
/// The language has the other operators that its facts may name.
Trials fact_trials(const Operator& record, const Language& language, std::uint64_t seed);
Trials loss_trials(const Loss& loss, std::uint64_t seed);
Trials complexity_trials(const Complexity& complexity, const Language& language,
                         std::uint64_t seed);
Trials fitter_trials(const Fitter& fitter, const Problem& problem, std::uint64_t seed);
Trials selector_trials(const Selector& selector, const Problem& problem, std::uint64_t seed);

}  // namespace lawsmith::check
