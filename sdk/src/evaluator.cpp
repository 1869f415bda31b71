#include "lawsmith/evaluator.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <type_traits>
#include <vector>

#include "definition/program.hpp"
#include "lawsmith/error.hpp"

namespace lawsmith {
namespace {

std::uintptr_t address(const void* data) { return reinterpret_cast<std::uintptr_t>(data); }

/// `mask ? yes : no`, in a form that the compiler does not turn into a branch.
void* blend(std::size_t mask, const void* yes, const void* no) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<void*>(address(no) ^ ((address(yes) ^ address(no)) & mask));
}

}  // namespace

/// A formula is evaluated in two passes. `place_leaves` finds the leaves' values and lists the
/// operations; `run` calls one kernel for each. A new formula's shape cannot be predicted, so both
/// use masks in place of branches.
template <class T>
struct Evaluator<T>::Workspace {
  static constexpr bool is_real = std::is_floating_point_v<T>;

  explicit Workspace(const Language& known) : language(known), value_size(known.values().size()) {
    for (const Operator& record : language.known()) {
      routines.push_back(routine_of(record, std::is_same_v<T, float>));
    }
    const auto one = is_real ? Constant::of(1.0) : language.values().parse("1");
    if (!one) return;
    ones.resize(block_rows * size());
    fill(ones.data(), *one, block_rows);
  }

  [[nodiscard]] std::size_t size() const { return is_real ? sizeof(T) : value_size; }
  /// The values in the one vector that stands for a constant.
  [[nodiscard]] std::size_t lanes() const { return (vector_alignment + size() - 1) / size(); }
  [[nodiscard]] std::size_t constant_bytes() const {
    return std::bit_ceil(padded(lanes()) * size());
  }

  void fill(std::byte* target, const Constant& value, std::size_t count) const {
    if constexpr (is_real) {
      std::fill_n(reinterpret_cast<T*>(target), count, static_cast<T>(value.as<double>()));
    } else {
      repeat(target, value.bytes(), count);
    }
  }

  void repeat(std::byte* target, const void* value, std::size_t count) const {
    for (std::size_t i = 0; i < count; ++i) std::memcpy(target + i * size(), value, size());
  }

  void grow(std::size_t nodes) {
    // Each node may need a column for its values and one for its derivative. Room for more rows
    // than are used would not stay untouched: over a long run, the heap hands it round.
    widest_stride = std::max(widest_stride, stride);
    columns.allocate(2 * nodes * widest_stride);
    constants.allocate(nodes * constant_bytes());
    wanted.resize(nodes + 1);
    steps.resize(nodes);
    adjoints.resize(nodes);
    chosen.resize(nodes);
    operands.resize(nodes);
  }

  /// An input is used where it lies. Any other node gets one vector, in case it is constant.
  void place_leaves(ExpressionView nodes, Inputs inputs, Block block) {
    formula = nodes;
    rows = padded(block.count);
    stride = std::bit_ceil(std::max(rows * size(), vector_alignment));
    if (nodes.size() > operands.size() || stride > widest_stride)
      grow(std::max(nodes.size(), operands.size()));

    // Locals, because the stores below might alias the members.
    std::byte* constant = constants.data();
    Operand* operand = operands.data();
    std::uint32_t* step = steps.data();
    const void* const no_input = constant;
    const void* const* const table = inputs.empty() ? &no_input : inputs.data();
    for (std::uint32_t position = 0; const Node& node : nodes) {
      const std::size_t mask = -static_cast<std::size_t>(node.is_variable());
      const auto* input = static_cast<const std::byte*>(table[node.index & mask]);
      *operand++ = {blend(mask, input + block.first * size(), constant), mask};
      *step = position++;
      step += static_cast<std::size_t>(node.is_operation());
      if (is_real || node.is_constant()) fill(constant, node.constant, lanes());
      constant += constant_bytes();
    }
    step_count = static_cast<std::size_t>(step - steps.data());
  }

  /// Writes the arguments of the operation at `root` just before `end`, and returns the first.
  /// A lone argument is written twice, which saves a branch.
  const Operand* gather(std::size_t root, Operand* end) const {
    const std::size_t arity = formula[root].arity;
    if (arity == 1 || arity == 2) [[likely]] {
      const std::size_t last = root - 1;
      end[-1] = operands[last];
      end[-2] = operands[last - formula[last].size * (arity - 1)];
    } else {
      for (std::size_t i = 1, after = root; i <= arity; ++i, after -= formula[after - 1].size) {
        *(end - i) = operands[after - 1];
      }
    }
    return end - arity;
  }

  /// An operation on constants fills one vector. Any other takes a column: a new one if `keep`,
  /// or else the lowest that its arguments set free, so that few columns pass through the cache.
  template <bool keep>
  const T* run() {
    std::array<Operand, max_arity> arguments;
    Operand* const end = arguments.data() + max_arity;
    std::byte* const base = columns.data();
    const std::size_t constant_rows = padded(lanes());
    std::size_t top = 0;
    frames_in_use = 0;
    for (const std::uint32_t root : std::span(steps).first(step_count)) {
      const Node& node = formula[root];
      const Operand* first = gather(root, end);
      std::size_t mask = 0;
      const auto consume = [&](const Operand& argument) {
        mask |= argument.mask;
        // An address outside the columns gives an offset above `top`, since it is unsigned.
        if (!keep) top = std::min(top, address(argument.data) - address(base));
      };
      if (node.arity == 1 || node.arity == 2) [[likely]] {
        consume(end[-1]);
        consume(end[-2]);
      } else {
        std::for_each(first, first + node.arity, consume);
      }
      void* result = blend(mask, base + top, operands[root].data);
      operands[root] = {result, mask};
      top += stride & mask;
      const Routine& routine = routines[node.index];
      const std::size_t count = (rows & mask) | (constant_rows & ~mask);
      if (routine.program == nullptr) [[likely]] {
        routine.value(first, result, count, routine.context);
      } else {
        if (frames_in_use == frames.size()) frames.emplace_back();
        Frame& frame = frames[keep ? frames_in_use++ : 0];
        routine.program->run(frame, first, result, count, rows, keep);
      }
    }
    const Operand result = operands[formula.size() - 1];
    bytes_in_use = std::max(top, stride);
    if (result.mask != 0) return static_cast<const T*>(result.data);
    repeat(base, result.data, rows);
    return reinterpret_cast<const T*>(base);
  }

  /// Counts the chosen nodes before each position, and lists them.
  std::size_t choose(By by) {
    std::uint32_t count = 0;
    for (std::size_t i = 0; i < formula.size(); ++i) {
      chosen[count] = static_cast<std::uint32_t>(i);
      count += static_cast<std::uint32_t>((by == By::all_nodes) | formula[i].is_free());
      wanted[i + 1] = count;
    }
    return count;
  }

  [[nodiscard]] bool holds_chosen(std::size_t root) const {
    return wanted[root + 1] != wanted[root + 1 - formula[root].size];
  }

  /// One pass back through a definition serves all of its arguments.
  void propagate_through(const Program& program, Frame& frame, std::size_t root) {
    const auto for_each_argument = [&](auto visit) {
      std::size_t child = root - 1;
      for (std::size_t which = formula[root].arity; which-- > 0; child -= formula[child].size) {
        visit(which, child);
      }
    };
    ArgumentSet needed = 0;
    for_each_argument([&](std::size_t which, std::size_t child) {
      needed |= static_cast<ArgumentSet>(holds_chosen(child)) << which;
    });
    const auto partials = program.differentiate(frame, adjoints[root], needed);
    for_each_argument([&](std::size_t which, std::size_t child) {
      adjoints[child] = static_cast<const T*>(partials[which]);
    });
  }

  /// Reverse mode: hands each operation's derivative down to the arguments that need it.
  void propagate(const T* factor) {
    std::array<Operand, max_arity + 2> arguments;
    std::byte* column = columns.data() + bytes_in_use;
    adjoints[formula.size() - 1] = factor;
    for (std::size_t step = step_count, frame = frames_in_use; step-- > 0;) {
      const std::size_t root = steps[step];
      const Routine& routine = routines[formula[root].index];
      if (routine.program != nullptr) --frame;
      if (!holds_chosen(root)) continue;
      if (routine.program != nullptr && !routine.partials.empty()) {
        propagate_through(*routine.program, frames[frame], root);
        continue;
      }
      const Operand* first = gather(root, arguments.data() + max_arity);
      arguments[max_arity] = operands[root];
      arguments[max_arity + 1] = {adjoints[root], column_mask};
      std::size_t child = root - 1;
      for (std::size_t which = formula[root].arity; which-- > 0; child -= formula[child].size) {
        adjoints[child] = adjoints[root];
        if (which < routine.unit_partials || !holds_chosen(child)) continue;
        if (which >= routine.partials.size()) {
          throw InputError("the operator '" + language[formula[root].index].name +
                           "' has no derivative");
        }
        routine.partials[which](first, column, rows, routine.context);
        adjoints[child] = reinterpret_cast<const T*>(column);
        column += stride;
      }
    }
  }

  const Language& language;
  std::size_t value_size;
  std::vector<Routine> routines;
  Column<std::byte> ones;
  Scratch columns;
  Scratch constants;
  std::vector<Frame> frames;  ///< One for each use of a defined operator in the recorded formula.
  std::size_t frames_in_use = 0;

  ExpressionView formula;
  std::size_t rows = 0;
  std::size_t stride = 0;
  std::size_t widest_stride = 0;
  std::size_t bytes_in_use = 0;
  std::size_t step_count = 0;
  std::vector<Operand> operands;      ///< By node.
  std::vector<std::uint32_t> steps;   ///< The positions of the operations.
  std::vector<std::uint32_t> wanted;  ///< Chosen nodes before each node.
  std::vector<std::uint32_t> chosen;
  std::vector<const T*> adjoints;
};

template <class T>
Evaluator<T>::Evaluator(const Language& language)
    : workspace_(std::make_unique<Workspace>(language)) {}
template <class T>
Evaluator<T>::Evaluator(Evaluator&&) noexcept = default;
template <class T>
Evaluator<T>::~Evaluator() = default;

template <class T>
const T* Evaluator<T>::values(ExpressionView formula, Inputs inputs, Block block) {
  workspace_->place_leaves(formula, inputs, block);
  return workspace_->template run<false>();
}

template <class T>
const T* Evaluator<T>::record(ExpressionView formula, Inputs inputs, Block block) {
  workspace_->place_leaves(formula, inputs, block);
  return workspace_->template run<true>();
}

template <class T>
Operand Evaluator<T>::recorded(std::size_t node) const {
  return workspace_->operands[node];
}

template <class T>
std::span<const T* const> Evaluator<T>::derivatives(By by, const T* factor) {
  Workspace& work = *workspace_;
  if (factor == nullptr && work.ones.empty()) {
    throw InputError("derivatives need a value type that can read the number 1");
  }
  const std::size_t count = work.choose(by);
  work.propagate(factor != nullptr ? factor : reinterpret_cast<const T*>(work.ones.data()));
  for (std::size_t i = 0; i < count; ++i) work.adjoints[i] = work.adjoints[work.chosen[i]];
  return std::span(work.adjoints).first(count);
}

template class Evaluator<float>;
template class Evaluator<double>;
template class Evaluator<std::byte>;

std::vector<double> evaluate(ExpressionView formula, const Language& language, Inputs inputs,
                             std::size_t rows) {
  Evaluator<double> evaluator(language);
  std::vector<double> result(rows);
  for_each_block(rows, [&](Block block) {
    std::copy_n(evaluator.values(formula, inputs, block), block.count, &result[block.first]);
    return true;
  });
  return result;
}

}  // namespace lawsmith
