#pragma once

#include "run/formulation.hpp"

namespace lawsmith::core {

/// One target of a real Dataset, as the user gave it.
TrainingData training_data(const Toolkit& toolkit, const Dataset& data, std::size_t target);

/// Passes it through the knowledge and the experiment's preprocessors. Throws InputError if one
/// that the user named is unsuitable, and ComponentFailure if one breaks its contract.
TrainingData prepared(TrainingData data, const Toolkit& toolkit, const KnowledgeList& knowledge);

/// Whether a formula has the same text and the same loss on both: inputs were at most dropped.
bool has_same_numbers(const TrainingData& changed, const Dataset& data, std::size_t target);

}  // namespace lawsmith::core
