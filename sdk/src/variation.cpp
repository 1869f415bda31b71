#include "lawsmith/variation.hpp"

#include <algorithm>

namespace lawsmith {
namespace {

/// Laws are mostly arithmetic, with a function here and there.
std::size_t likelihood_of(const Operator& record) {
  switch (record.role) {
    case Role::product:
    case Role::quotient:
      return 12;
    case Role::sum:
    case Role::difference:
      return 8;
    case Role::fixed_power:
      return 4;
    case Role::negation:
      return 1;
    case Role::none:
      return record.arity > 1 ? 3 * record.arity : 2;
    default:
      return 2;
  }
}

constexpr auto is_operation = [](const Node& node) { return node.is_operation(); };
constexpr auto is_leaf = [](const Node& node) { return !node.is_operation(); };

std::size_t any_argument(ExpressionView formula, std::size_t root, Random& random) {
  return argument(formula, root, random.below(formula[root].arity));
}

ExpressionView any_subtree(ExpressionView formula, Random& random) {
  return subtree(formula, random.below(formula.size()));
}

/// Two different numbers below `count`, which is at least 2.
std::pair<std::size_t, std::size_t> two_below(std::size_t count, Random& random) {
  const std::size_t first = random.below(count);
  const std::size_t second = random.below(count - 1);
  return {first, second + (second >= first ? 1 : 0)};
}

}  // namespace

Variation::Variation(const Language& language, std::function<Node(Random&)> make_leaf)
    : language_(language), make_leaf_(std::move(make_leaf)) {
  for (OperatorId id = 0; language_.allows(id); ++id) {
    const Operator& record = language_[id];
    const auto put_in = [&](Urn& urn) { urn.insert(urn.end(), likelihood_of(record), id); };
    put_in(operators_);
    put_in(by_arity_.at(record.arity));
    if (record.arity > 1) put_in(joining_);
  }
}

template <class Predicate>
std::optional<std::size_t> Variation::pick_node(ExpressionView formula, Random& random,
                                                Predicate wanted) {
  if (positions_.size() < formula.size()) positions_.resize(formula.size());
  std::size_t count = 0;
  for (std::uint32_t position = 0; const Node& node : formula) {
    positions_[count] = position++;
    count += static_cast<std::size_t>(wanted(node));
  }
  if (count == 0) return std::nullopt;
  return positions_[random.below(count)];
}

void Variation::replace(Expression& formula, std::size_t root, ExpressionView replacement) {
  splice(formula, root, replacement, result_);
  formula.swap(result_);
}

/// An empty `sibling` leaves all the other arguments to be made anew.
bool Variation::wrap(Expression& formula, std::size_t root, const Urn& urn, ExpressionView sibling,
                     Random& random) {
  if (urn.empty()) return false;
  const OperatorId id = random.pick(urn);
  const std::size_t arity = language_[id].arity;
  const auto [kept, beside] =
      sibling.empty() ? std::pair(random.below(arity), arity) : two_below(arity, random);
  piece_.clear();
  for (std::size_t place = 0; place < arity; ++place) {
    if (place == kept || place == beside) {
      append(piece_, place == kept ? subtree(formula, root) : sibling);
    } else {
      // Among many arguments there may be a condition, and a lone leaf seldom makes one.
      grow(piece_, arity > 2 ? random.below(2) : 0, random);
    }
  }
  push_operation(piece_, id, arity);
  replace(formula, root, piece_);
  return true;
}

void Variation::grow(Expression& out, std::size_t operations, Random& random) {
  if (operations == 0 || operators_.empty()) {
    out.push_back(make_leaf_(random));
    return;
  }
  const OperatorId id = random.pick(operators_);
  const std::size_t arity = language_[id].arity;
  std::array<std::size_t, max_arity> shares{};
  for (std::size_t i = 1; i < operations; ++i) ++shares[random.below(arity)];
  for (std::size_t place = 0; place < arity; ++place) grow(out, shares[place], random);
  push_operation(out, id, arity);
}

bool Variation::perturb_constant(Expression& formula, double temperature, Random& random) {
  const auto position = pick_node(formula, random, [](const Node& node) { return node.is_free(); });
  if (!position) return false;
  Constant& value = formula[*position].constant;
  value = language_.values().mutate(value, temperature, random);
  return true;
}

bool Variation::change_operator(Expression& formula, Random& random) {
  const auto position = pick_node(formula, random, is_operation);
  if (!position) return false;
  Node& node = formula[*position];
  const Urn& urn = by_arity_[node.arity];
  const auto [first, last] = std::equal_range(urn.begin(), urn.end(), node.index);
  const std::span same(first, last);
  if (same.size() == urn.size()) return false;
  const auto drawn = urn.begin() + std::ptrdiff_t(random.below(urn.size() - same.size()));
  node.index = *(drawn < first ? drawn : drawn + std::ssize(same));
  return true;
}

bool Variation::change_leaf(Expression& formula, Random& random) {
  const auto position = pick_node(formula, random, is_leaf);
  const Node leaf = make_leaf_(random);
  if (!position || formula[*position] == leaf) return false;
  formula[*position] = leaf;
  return true;
}

bool Variation::add_node(Expression& formula, Random& random) {
  const auto position =
      random.chance(0.5) ? formula.size() - 1 : pick_node(formula, random, is_leaf);
  return position && wrap(formula, *position, operators_, {}, random);
}

bool Variation::insert_node(Expression& formula, Random& random) {
  return wrap(formula, random.below(formula.size()), operators_, {}, random);
}

bool Variation::delete_node(Expression& formula, Random& random) {
  const auto position = pick_node(formula, random, is_operation);
  if (!position) return false;
  replace(formula, *position, subtree(formula, any_argument(formula, *position, random)));
  return true;
}

bool Variation::replace_by_leaf(Expression& formula, Random& random) {
  const auto position = pick_node(formula, random, is_operation);
  if (!position) return false;
  const Node leaf = make_leaf_(random);
  replace(formula, *position, {&leaf, 1});
  return true;
}

bool Variation::rotate(Expression& formula, Random& random) {
  const auto below_root = ExpressionView(formula).first(formula.size() - 1);
  const auto pivot = pick_node(below_root, random, is_operation);
  if (!pivot) return false;
  const std::size_t parent = parent_of(formula, *pivot).value();
  const std::size_t handed_over = any_argument(formula, *pivot, random);

  const auto splice_below = [&](std::size_t root, std::size_t old, ExpressionView replacement,
                                Expression& result) {
    const ExpressionView part = subtree(formula, root);
    splice(part, part.size() - 1 - (root - old), replacement, result);
  };
  splice_below(parent, *pivot, subtree(formula, handed_over), inner_);
  splice_below(*pivot, handed_over, inner_, piece_);
  std::ranges::copy_backward(piece_, &formula[parent] + 1);
  return true;
}

bool Variation::swap_arguments(Expression& formula, Random& random) {
  const auto root = pick_node(formula, random, [&](const Node& node) {
    return node.arity > 1 && !language_[node.index].facts.commutative;
  });
  if (!root) return false;
  const std::size_t arity = formula[*root].arity;
  const auto [one, other] = two_below(arity, random);
  piece_.clear();
  for (std::size_t place = 0; place < arity; ++place) {
    const std::size_t source = place == one ? other : place == other ? one : place;
    append(piece_, subtree(formula, argument(formula, *root, source)));
  }
  std::ranges::copy_backward(piece_, &formula[*root]);
  return true;
}

bool Variation::graft(Expression& into, ExpressionView donor, Random& random) {
  const std::size_t root = random.below(into.size());
  const ExpressionView scion = any_subtree(donor, random);
  if (std::ranges::equal(scion, subtree(into, root))) return false;
  replace(into, root, scion);
  return true;
}

bool Variation::attach(Expression& into, ExpressionView branch, Random& random) {
  return wrap(into, random.below(into.size()), joining_, branch, random);
}

bool Variation::join(Expression& into, ExpressionView donor, Random& random) {
  return attach(into, any_subtree(donor, random), random);
}

}  // namespace lawsmith
