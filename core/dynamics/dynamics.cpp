#include "dynamics/dynamics.hpp"

#include "lawsmith/error.hpp"

namespace lawsmith::core {

Dataset rates_of(const Dataset& /*states*/, std::vector<std::string>& /*notes*/) {
  throw InputError("this build cannot use data.time.");
}

void check_by_integrating(Result& /*result*/, const Dataset& /*states*/,
                          const Toolkit& /*toolkit*/) {}

}  // namespace lawsmith::core
