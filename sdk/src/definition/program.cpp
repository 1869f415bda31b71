#include "definition/program.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <utility>

namespace lawsmith {
namespace {

template <class T>
std::size_t position_of(std::vector<T>& list, const T& item) {
  const auto position = static_cast<std::size_t>(std::ranges::find(list, item) - list.begin());
  if (position == list.size()) list.push_back(item);
  return position;
}

}  // namespace

Program::Program(ExpressionView body, std::size_t arity, const Language& language, bool single)
    : arity_(arity),
      value_size_(single ? sizeof(float) : language.values().size()),
      constant_rows_(padded((vector_alignment + value_size_ - 1) / value_size_)),
      constant_bytes_(std::bit_ceil(constant_rows_ * value_size_)) {
  std::vector<Constant> constants;
  std::vector<OperatorId> ids = {language.find(Role::sum).value()};
  for (const Node& node : body) {
    if (node.is_constant()) position_of(constants, node.constant);
    if (node.is_operation()) position_of(ids, node.index);
  }
  for (const OperatorId id : ids) used_.push_back(language[id]);
  sum_ = routine_of(used_[0], single);
  place_constants(constants, single);
  first_call_ = arity + constants.size();
  depends_on_.resize(first_call_);
  for (std::size_t which = 0; which < arity; ++which) depends_on_[which] = 1U << which;

  std::map<std::pair<OperatorId, decltype(Call::from)>, std::size_t> known;
  std::vector<std::size_t> stack;
  for (const Node& node : body) {
    if (!node.is_operation()) {
      stack.push_back(node.is_variable() ? node.index
                                         : arity + position_of(constants, node.constant));
      continue;
    }
    Call call{routine_of(used_[position_of(ids, node.index)], single), node.arity, {}, {}};
    ArgumentSet depends_on = 0;
    for (std::size_t which = node.arity; which-- > 0; stack.pop_back()) {
      call.from[which] = static_cast<std::uint16_t>(stack.back());
      depends_on |= depends_on_[stack.back()];
    }
    if (node.arity == 1) call.from[1] = call.from[0];  // This saves `gather` a branch.
    const auto [entry, is_new] = known.try_emplace({node.index, call.from}, depends_on_.size());
    stack.push_back(entry->second);
    if (!is_new) continue;
    calls_.push_back(call);
    depends_on_.push_back(depends_on);
    columns_ += 1U + node.arity;
  }
  assign_columns();
  mark_sums();
}

void Program::place_constants(std::span<const Constant> constants, bool single) {
  constants_.resize(constants.size() * constant_bytes_);
  for (std::size_t i = 0; i < constants.size(); ++i) {
    const Constant value =
        single ? Constant::of(static_cast<float>(constants[i].as<double>())) : constants[i];
    for (std::size_t row = 0; row < constant_rows_; ++row) {
      std::memcpy(&constants_[i * constant_bytes_ + row * value_size_], value.bytes(), value_size_);
    }
  }
}

/// Each call takes the first column that no later call reads, so that few pass through the cache.
void Program::assign_columns() {
  std::vector<std::size_t> last_reader(depends_on_.size());
  for (std::size_t i = 0; i < calls_.size(); ++i) {
    for (const auto from : std::span(calls_[i].from).first(calls_[i].arity)) last_reader[from] = i;
  }
  std::vector<std::size_t> busy_until(calls_.size());
  for (std::size_t i = 0; i < calls_.size(); ++i) {
    const auto free = std::ranges::find_if(busy_until, [&](std::size_t end) { return end <= i; });
    *free = last_reader[first_call_ + i];
    calls_[i].column = {static_cast<std::uint16_t>(free - busy_until.begin()),
                        static_cast<std::uint16_t>(i)};
  }
}

/// The reverse pass meets a register's last reader first; every other one adds to its derivative.
void Program::mark_sums() {
  std::vector<bool> is_read(depends_on_.size());
  for (std::size_t i = calls_.size(); i-- > 0;) {
    for (std::size_t which = 0; which < calls_[i].arity; ++which) {
      if (is_read[calls_[i].from[which]]) calls_[i].adds |= 1U << which;
      is_read[calls_[i].from[which]] = true;
    }
  }
}

inline std::size_t Program::gather(const Call& call, const Operand* values, Operand* operands) {
  operands[0] = values[call.from[0]];
  operands[1] = values[call.from[1]];
  std::size_t mask = operands[0].mask | operands[1].mask;
  for (std::size_t k = 2; k < call.arity; ++k) mask |= (operands[k] = values[call.from[k]]).mask;
  return mask;
}

/// A frame's memory is its columns, and then one vector for each call, in case it is constant.
void Program::fit(Frame& frame, std::size_t rows) const {
  frame.program = this;
  frame.rows = rows;
  frame.stride = std::bit_ceil(std::max(rows, constant_rows_) * value_size_);
  const std::size_t bytes = columns_ * frame.stride + calls_.size() * constant_bytes_;
  if (bytes > frame.capacity) {
    frame.memory.allocate(bytes);
    frame.capacity = bytes;
  }
  if (depends_on_.size() > frame.values.size()) {
    frame.values.resize(depends_on_.size());
    frame.adjoints.resize(depends_on_.size());
  }
  for (std::size_t i = 0; i < first_call_ - arity_; ++i) {
    frame.values[arity_ + i] = {&constants_[i * constant_bytes_], 0};
  }
}

void Program::run(Frame& frame, const Operand* arguments, void* result, std::size_t count,
                  std::size_t rows, bool keep) const {
  if (frame.program != this || frame.rows != rows) fit(frame, rows);
  Operand* const values = frame.values.data();
  for (std::size_t which = 0; which < arity_; ++which) values[which] = arguments[which];

  // Locals, because a kernel might change the members for all that the compiler knows.
  std::array<Operand, max_arity> operands;
  std::byte* const columns = frame.memory.data();
  const std::size_t stride = frame.stride;
  std::byte* vector = columns + columns_ * stride;
  Operand* next = values + first_call_;
  const Call& last = calls_.back();
  for (const Call* call = calls_.data(); call != &last; ++call) {
    const std::size_t mask = gather(*call, values, operands.data());
    void* const target = mask != 0 ? columns + call->column[keep ? 1 : 0] * stride
                                   : std::exchange(vector, vector + constant_bytes_);
    *next++ = {target, mask};
    call->routine.value(operands.data(), target, mask != 0 ? count : constant_rows_,
                        call->routine.context);
  }
  *next = {result, gather(last, values, operands.data())};
  last.routine.value(operands.data(), result, count, last.routine.context);
}

std::span<const void* const> Program::differentiate(Frame& frame, const void* factor,
                                                    ArgumentSet needed) const {
  const Operand* const values = frame.values.data();
  const void** const adjoints = frame.adjoints.data();
  const ArgumentSet* const depends_on = depends_on_.data();
  const std::size_t last = depends_on_.size() - 1;
  adjoints[last] = factor;
  std::byte* column = frame.memory.data() + calls_.size() * frame.stride;

  std::array<Operand, max_arity + 2> operands;
  const std::span<const Call> calls = calls_;
  for (std::size_t at = last, i = calls.size(); i-- > 0; --at) {
    if ((depends_on[at] & needed) == 0) continue;
    const Call& call = calls[i];
    gather(call, values, operands.data());
    operands[call.arity] = values[at];
    operands[call.arity + 1U] = {adjoints[at], column_mask};
    for (std::size_t which = 0; which < call.arity; ++which) {
      const std::size_t from = call.from[which];
      if ((depends_on[from] & needed) == 0) continue;
      const void* share = adjoints[at];
      if (which >= call.routine.unit_partials) {
        call.routine.partials[which](operands.data(), column, frame.rows, call.routine.context);
        share = column;
      }
      if ((call.adds >> which & 1U) != 0) {
        const std::array<Operand, 2> terms{{{adjoints[from], column_mask}, {share, column_mask}}};
        sum_.value(terms.data(), column, frame.rows, sum_.context);
        share = column;
      }
      adjoints[from] = share;
      if (share == column) column += frame.stride;
    }
  }
  if ((needed & ~depends_on_.back()) != 0) {
    std::memset(column, 0, frame.rows * value_size_);
    for (std::size_t which = 0; which < arity_; ++which) {
      if ((depends_on[last] >> which & 1U) == 0) adjoints[which] = column;
    }
  }
  return {adjoints, arity_};
}

const void* Program::differentiate_anew(Frame& frame, const Operand* arguments, Operand factor,
                                        std::size_t which, std::size_t rows) const {
  fit(frame, rows);
  const auto column = [&](std::size_t i) { return frame.memory.data() + i * frame.stride; };
  run(frame, arguments, column(calls_.size() - 1), rows, rows, true);
  if (factor.mask == 0) {
    std::byte* const repeated = column(columns_ - 1);
    for (std::size_t row = 0; row < rows; ++row) {
      std::memcpy(repeated + row * value_size_, factor.data, value_size_);
    }
    factor.data = repeated;
  }
  return differentiate(frame, factor.data, 1U << which)[which];
}

}  // namespace lawsmith
