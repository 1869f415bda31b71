#include <algorithm>
#include <cstring>
#include <optional>

#include "definition/program.hpp"
#include "lawsmith/error.hpp"
#include "lawsmith/kernel_table.hpp"

namespace lawsmith {
namespace {

/// The context of a defined operator.
struct Programs {
  std::optional<Program> precise;
  std::optional<Program> single;
};

const Program* program_in(const void* context, bool single) {
  const auto& programs = *static_cast<const Programs*>(context);
  const auto& program = single ? programs.single : programs.precise;
  return program ? &*program : nullptr;
}

/// The thread's frame, for the length of one call; a call within it gets a new one.
struct BorrowedFrame : Frame {
  // A new program may have the address of the one that last used it.
  BorrowedFrame() : Frame(std::exchange(spare, {})) { program = nullptr; }
  ~BorrowedFrame() { spare = std::move(static_cast<Frame&>(*this)); }
  static inline thread_local Frame spare;
};

/// For callers other than the Evaluator, which runs a program in frames of its own.
template <bool single>
struct ProgramKernels {
  static void value(const Operand* arguments, void* result, std::size_t rows, const void* context) {
    BorrowedFrame frame;
    program_in(context, single)->run(frame, arguments, result, rows, rows, false);
  }
  static void partial(std::size_t which, const Operand* arguments, void* result, std::size_t rows,
                      const void* context) {
    const Program& program = *program_in(context, single);
    BorrowedFrame frame;
    const Operand factor = arguments[program.arity() + 1];
    const void* partial = program.differentiate_anew(frame, arguments, factor, which, rows);
    std::memmove(result, partial, rows * program.value_size());
  }
};

}  // namespace

Routine routine_of(const Operator& record, bool single) {
  const Kernels& kernels = single ? record.single : record.precise;
  const std::size_t of_difference = record.role == Role::difference ? 1 : 0;
  return {kernels.value, record.context.get(),
          record.definition ? program_in(record.context.get(), single) : nullptr, kernels.partials,
          record.role == Role::sum ? record.arity : of_difference};
}

Operator compiled(OperatorId id, const Language& language) {
  Operator record = language[id];
  const auto fail = [&](const std::string& cause) {
    throw InputError("the operator '" + record.name + "' cannot be defined: " + cause);
  };
  Expression body;
  for (std::size_t which = 0; which < record.arity; ++which) body.push_back(variable(which));
  push_operation(body, id, record.arity);
  try {
    body = expand(body, language, max_definition_nodes);
  } catch (const InputError& error) {
    fail(error.what());
  }
  if (!body.back().is_operation()) fail("it must use at least one operator.");
  if (!language.find(Role::sum)) fail("no operator adds, which its derivatives need.");

  bool has_single = language.is_real();
  bool has_partials = true;
  for (const Node& node : body) {
    if (!node.is_operation()) continue;
    const Operator& part = language[node.index];
    has_single &= part.single.value != nullptr;
    has_partials &= part.precise.partials.size() == part.arity;
    record.facts.smooth &= part.facts.smooth;
  }
  record.facts.non_negative |= language[body.back().index].facts.non_negative;

  const auto programs = std::make_shared<Programs>();
  const std::size_t partials = has_partials ? record.arity : 0;
  programs->precise.emplace(body, record.arity, language, false);
  if (has_single) programs->single.emplace(body, record.arity, language, true);
  record.precise = kernels_of<ProgramKernels<false>>(partials);
  record.single = has_single ? kernels_of<ProgramKernels<true>>(partials) : Kernels{};
  record.context = programs;
  return record;
}

}  // namespace lawsmith
