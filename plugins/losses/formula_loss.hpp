#pragma once

#include "lawsmith/plugin.hpp"

namespace lawsmith::losses {

/// Offers the loss `formula`, which the experiment writes out.
void add_formula_loss(Plugin& plugin);

}  // namespace lawsmith::losses
