#include "knowledge/knowledge.hpp"
#include "lawsmith/error.hpp"

namespace lawsmith::core {

std::unique_ptr<const Knowledge> known_units(const Toolkit& /*toolkit*/, const Dataset& /*data*/,
                                             std::size_t /*target*/) {
  throw InputError("this build cannot use data.units.");
}

}  // namespace lawsmith::core
