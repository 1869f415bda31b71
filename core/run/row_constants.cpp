#include "run/row_constants.hpp"

namespace lawsmith::core {

void state_constants(const Formulation& /*formulation*/, const Finding& finding, FrontRow& row) {
  for (const Node& node : finding.formula) {
    if (node.is_free())
      row.constants.push_back({'c' + std::to_string(row.constants.size() + 1), node.number()});
  }
}

}  // namespace lawsmith::core
