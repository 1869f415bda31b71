// As in named_parts.hpp: stand-ins through which what a component throws carries its name.
#pragma once

#include <memory>

#include "experiment/choice.hpp"
#include "lawsmith/regression.hpp"
#include "lawsmith/value_regression.hpp"

namespace lawsmith::core {

/// The table must outlive the result.
std::unique_ptr<Objective> named_objective(const Choice& choice, const Regression& table);
std::shared_ptr<const ValueLoss> named_value_loss(const Choice& choice);
/// Throws std::runtime_error if the type's sizes are impossible.
std::shared_ptr<const ValueType> named_value_type(const Choice& choice);

}  // namespace lawsmith::core
