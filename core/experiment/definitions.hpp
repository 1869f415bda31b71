#pragma once

#include <span>
#include <string>
#include <vector>

#include "experiment/tree.hpp"
#include "lawsmith/operator.hpp"

namespace lawsmith::core {

inline constexpr std::size_t max_definitions = 64;

/// The operators that the items of `define` make: each is `name(arguments): formula`, and may use
/// those above it and `known`. Throws InputError, naming the place of the first fault.
std::vector<Operator> read_definitions(std::span<const Tree> items, std::vector<Operator> known);

}  // namespace lawsmith::core
