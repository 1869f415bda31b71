#include <algorithm>
#include <cmath>

#include "lawsmith/error.hpp"
#include "lawsmith/language.hpp"

namespace lawsmith {
namespace {

[[noreturn]] void refuse_size(std::size_t most_nodes) {
  throw InputError("written out in full, it has more than " + std::to_string(most_nodes) +
                   " nodes.");
}

std::uint32_t index_in(Definition& definition, std::string_view name) {
  auto& names = definition.operators;
  const auto index = static_cast<std::uint32_t>(std::ranges::find(names, name) - names.begin());
  if (index == names.size()) names.emplace_back(name);
  return index;
}

class Expander {
 public:
  Expander(const Language& language, std::size_t most_nodes)
      : language_(language), most_nodes_(most_nodes) {}

  /// Without `within`, `nodes` is a formula of the language and its variables stay.
  Expression expanded(ExpressionView nodes, const Definition* within = nullptr,
                      std::span<const ExpressionView> arguments = {}) {
    Expression result;
    for (const Node& node : nodes) {
      if (node.is_operation()) {
        apply(within != nullptr ? id_of(within->operators[node.index], node.arity) : node.index,
              result);
      } else if (node.is_variable() && within != nullptr) {
        append(result, arguments[node.index]);
      } else {
        result.push_back(node);
      }
      if (result.size() > most_nodes_) refuse_size(most_nodes_);
    }
    return result;
  }

 private:
  [[nodiscard]] OperatorId id_of(const std::string& name, std::size_t arity) const {
    const auto id = language_.find(name);
    if (!id) throw InputError("no operator is called '" + name + "'.");
    if (language_[*id].arity != arity) {
      throw InputError("it gives '" + name + "' the wrong number of arguments.");
    }
    return *id;
  }

  /// Applies an operator to the last subtrees of `nodes`.
  void apply(OperatorId id, Expression& nodes) {
    const Operator& record = language_[id];
    if (!record.definition) return push_operation(nodes, id, record.arity);
    if (std::ranges::count(open_, id) > 0) throw InputError("'" + record.name + "' uses itself.");
    // Definitions that drop an argument can take exponential time while they stay small.
    if (++expansions_ > most_nodes_) refuse_size(most_nodes_);

    std::vector<ExpressionView> arguments(record.arity);
    std::size_t start = nodes.size();
    for (std::size_t which = record.arity; which-- > 0; start -= arguments[which].size()) {
      arguments[which] = subtree(nodes, start - 1);
    }
    open_.push_back(id);
    const Expression body = expanded(record.definition->body, record.definition.get(), arguments);
    open_.pop_back();
    nodes.resize(start);
    append(nodes, body);
  }

  const Language& language_;
  std::size_t most_nodes_;
  std::size_t expansions_ = 0;
  std::vector<OperatorId> open_;
};

}  // namespace

Expression expand(ExpressionView formula, const Language& language, std::size_t most_nodes) {
  return Expander(language, std::min(most_nodes, max_nodes)).expanded(formula);
}

Definition as_definition(ExpressionView formula, const Language& language) {
  Definition definition{{formula.begin(), formula.end()}};
  for (Node& node : definition.body) {
    if (node.is_operation()) node.index = index_in(definition, language[node.index].name);
  }
  return definition;
}

Traced::Traced(double number) {
  constexpr double largest_exact = 1e9;
  const bool is_whole = std::abs(number) <= largest_exact && number == std::trunc(number);
  definition_.body = {is_whole ? exact_number(static_cast<std::int64_t>(number))
                               : free_number(number)};
}

Traced Traced::argument(std::size_t which) {
  Traced result;
  result.definition_.body = {variable(which)};
  return result;
}

Traced Traced::call(std::string_view name, std::initializer_list<Traced> arguments) {
  Traced result;
  Definition& whole = result.definition_;
  for (const Traced& each : arguments) {
    for (Node node : each.definition_.body) {
      if (node.is_operation()) node.index = index_in(whole, each.definition_.operators[node.index]);
      whole.body.push_back(node);
    }
  }
  if (whole.body.size() >= max_definition_nodes) {
    throw InputError("a traced function has more than " + std::to_string(max_definition_nodes) +
                     " nodes when it is written out. Let it take doubles instead of `auto`.");
  }
  push_operation(whole.body, index_in(whole, name), arguments.size());
  return result;
}

}  // namespace lawsmith
