#include "lawsmith/plugin.hpp"

#include <stdexcept>

#include "lawsmith/expression.hpp"
#include "lawsmith/operator.hpp"

namespace lawsmith {

void Plugin::add_operator(Operator record) {
  const auto require = [&](bool holds, const std::string& rule) {
    if (!holds) throw std::invalid_argument("operator '" + record.name + "' " + rule);
  };
  const auto complete = [&](const Kernels& kernels) {
    const bool needs_partials = record.value_type == real_values || !kernels.partials.empty();
    return kernels.value != nullptr && (!needs_partials || kernels.partials.size() == record.arity);
  };
  require(record.arity >= 1 && record.arity <= max_arity,
          "must take from 1 to " + std::to_string(max_arity) + " arguments");
  require(record.definition || (complete(record.precise) &&
                                (record.single.value == nullptr || complete(record.single))),
          "needs a value kernel and one derivative kernel for each argument");

  auto shared = std::make_shared<const Operator>(std::move(record));
  add({std::string(Operator::kind),
       shared->name,
       shared->help,
       {},
       [shared](const Settings& /*settings*/) { return shared; },
       shared->value_type});
}

}  // namespace lawsmith
