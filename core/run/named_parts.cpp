#include "run/named_parts.hpp"

#include "lawsmith/kernel_table.hpp"

namespace lawsmith::core {
namespace {

struct NamedOperator {
  Operator record;
  Choice choice;
};

template <Kernels Operator::*kernels>
struct NamedKernels {
  static void value(const Operand* arguments, void* result, std::size_t rows, const void* context) {
    const auto& named = *static_cast<const NamedOperator*>(context);
    named.choice.call_in_search([&] {
      (named.record.*kernels).value(arguments, result, rows, named.record.context.get());
    });
  }
  static void partial(std::size_t which, const Operand* arguments, void* result, std::size_t rows,
                      const void* context) {
    const auto& named = *static_cast<const NamedOperator*>(context);
    named.choice.call_in_search([&] {
      (named.record.*kernels).partials[which](arguments, result, rows, named.record.context.get());
    });
  }
  static void stand_in(Operator& record) {
    Kernels& own = record.*kernels;
    if (own.value != nullptr) own = kernels_of<NamedKernels>(own.partials.size());
  }
};

}  // namespace

std::vector<Operator> named_operators(const Registry& registry) {
  std::vector<Operator> operators = registry.operators();
  for (Operator& record : operators) {
    const Registered* component = registry.find(Operator::kind, record.name);
    // The installation's kernels throw nothing, and an extra call would slow every search.
    if (component->bundled || record.definition) continue;
    record.context = std::make_shared<NamedOperator>(NamedOperator{record, {component}});
    NamedKernels<&Operator::precise>::stand_in(record);
    NamedKernels<&Operator::single>::stand_in(record);
  }
  return operators;
}

}  // namespace lawsmith::core
