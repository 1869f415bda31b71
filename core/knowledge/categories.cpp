#include "knowledge/knowledge.hpp"
#include "lawsmith/error.hpp"

namespace lawsmith::core {

std::unique_ptr<const Knowledge> known_categories(const Toolkit& /*toolkit*/,
                                                  const Dataset& /*data*/, std::size_t /*target*/) {
  throw InputError("this build cannot use data.category.");
}

}  // namespace lawsmith::core
