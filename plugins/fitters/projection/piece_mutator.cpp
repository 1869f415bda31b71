#include "piece_mutator.hpp"

#include <algorithm>
#include <cmath>

namespace lawsmith::projection {
namespace {

constexpr std::size_t most_nodes = 25;

enum Edit : std::uint8_t {
  step,
  function,
  one_plus,
  plus_monomial,
  times_function,
  times_constant,
  real_power,
  open_factor,
  rename,
  insert,
  remove,
  to_leaf,
  other_operator,
  other_leaf,
  borrow,
  combine,
  other_constant,
  turn,
};
constexpr std::array<double, turn + 1> edit_weights = {30, 8, 8, 8, 5, 4, 2, 9, 2,
                                                       5,  5, 2, 4, 3, 2, 6, 3, 1};

/// How many times a function is put among those to draw from.
std::size_t likelihood(const Operator& record) {
  if (record.arity != 1 || record.role == Role::negation) return 0;
  if (record.role == Role::exponential) return 6;
  const bool is_common = record.role != Role::none || record.facts.period > 0;
  return is_common ? 4 : record.facts.undoes.empty() && record.facts.parity == Parity::odd ? 1 : 2;
}

}  // namespace

PieceMutator::PieceMutator(const Language& language, PieceEvaluator& evaluator, Random& random)
    : language_(language),
      arithmetic_(language_),
      evaluator_(evaluator),
      random_(random),
      variation_(language_, [this](Random& /*random*/) { return random_leaf(); }),
      can_divide_(language_.allows(arithmetic_.quotient) || language_.allows(arithmetic_.power) ||
                  language_.find_allowed_power(-1)),
      can_take_roots_(language_.allows(arithmetic_.power) || language_.find_allowed_power(0.5)) {
  for (OperatorId id = 0; language_.allows(id); ++id)
    functions_.insert(functions_.end(), likelihood(language_[id]), id);
}

Node PieceMutator::random_leaf() {
  if (random_.chance(0.8)) return random_monomial().leaf();
  if (wants_constant()) return free_number(2 * random_.normal());
  return exact_number(random_.chance(0.75) ? 1 : 2);
}

double PieceMutator::typical(ExpressionView nodes) {
  // The rows differ widely, so a random one also spreads the starts over the data's range.
  const double size = std::abs(evaluator_.glimpse(nodes)[random_.below(row_multiple)]);
  return std::isnormal(size) ? size : 1;
}

OperatorId PieceMutator::plus_or_minus() {
  return random_.chance(0.5) ? arithmetic_.sum : arithmetic_.difference;
}

void PieceMutator::scale_to(double size) {
  part_.push_back(free_number(size * std::exp2(random_.uniform(-2, 1)) / typical(part_)));
  join(arithmetic_.product);
}

bool PieceMutator::wrap_in_function() {
  if (functions_.empty()) return false;
  const OperatorId id = random_.pick(functions_);
  const Operator& record = language_[id];
  const bool is_scale_free = record.role != Role::none && record.role != Role::exponential;
  if (!is_scale_free && wants_constant()) {
    const double size = record.facts.period > 0 ? std::exp2(random_.uniform(0, 5))
                                                : std::exp2(random_.uniform(0, 2));
    scale_to(record.facts.parity == Parity::none && random_.chance(0.6) ? -size : size);
  } else if (record.role == Role::exponential && random_.chance(0.5)) {
    part_.push_back(exact_number(-1));
    join(arithmetic_.product);
  } else if (record.facts.period > 0 && random_.chance(0.25)) {
    part_.push_back(random_.chance(0.6) ? exact_number(1, 2)
                                        : exact_number(2, 1, random_.chance(0.5)));
    join(arithmetic_.product);
  }
  const std::size_t argument_size = part_.size();
  push_operation(part_, id, 1);

  // sin(u)/u and (exp(u) - 1)/u: neither half is any good alone, so they come together.
  const bool is_exponential = record.role == Role::exponential;
  if (is_exponential && random_.chance(0.2)) {
    part_.push_back(exact_number(1));
    join(arithmetic_.difference);
  } else if (is_scale_free || record.facts.parity != Parity::odd) {
    return true;
  }
  if (can_divide_ && random_.chance(is_exponential ? 0.4 : 0.15)) {
    for (std::size_t i = 0; i < argument_size; ++i) part_.push_back(Node(part_[i]));
    join(arithmetic_.quotient);
  }
  return true;
}

bool PieceMutator::add_to_one() {
  const bool is_scaled = wants_constant();
  // 1 - exp(-u) is the other common way to level off.
  const bool saturates =
      is_scaled && language_.allows(arithmetic_.exponential) && random_.chance(0.25);
  if (is_scaled) scale_to(saturates ? -1 : 1);
  if (saturates) push_operation(part_, arithmetic_.exponential, 1);
  part_.insert(part_.begin(), exact_number(1));
  join(saturates && random_.chance(0.7) ? arithmetic_.difference : plus_or_minus());
  if (random_.chance(0.3)) {
    part_.push_back(exact_number(-1));
    join(arithmetic_.product);
  }
  return true;
}

bool PieceMutator::add_monomial() {
  // A term like the one that it joins is the likeliest to share its units.
  Monomial monomial = random_monomial();
  if (part_.size() == 1 && part_[0].is_variable() && random_.chance(0.4)) {
    monomial = Monomial::of(part_[0]);
    const std::size_t factor = random_.below(monomial.count);
    const int halves = monomial.halves_of(factor);
    monomial.multiply(monomial.columns[factor], -halves);
    monomial.multiply(random_.pick(palette_->columns), halves);
  }
  if (wants_constant()) {
    const double size = typical(part_) * std::exp2(random_.uniform(-2, 1));
    part_.push_back(monomial.leaf());
    part_.push_back(free_number(size / typical(monomial)));
    join(arithmetic_.product);
  } else {
    part_.push_back(monomial.leaf());
  }
  join(plus_or_minus());
  return true;
}

bool PieceMutator::multiply_by_function() {
  spare_.swap(part_);
  part_.assign(1, random_monomial().leaf());
  if (!(random_.chance(0.7) ? wrap_in_function() : add_to_one())) return false;
  part_.insert(part_.begin(), spare_.begin(), spare_.end());
  join(can_divide_ && random_.chance(0.25) ? arithmetic_.quotient : arithmetic_.product);
  return true;
}

bool PieceMutator::scale_by_constant() {
  if (wants_constant()) {
    part_.push_back(free_number(std::exp2(random_.uniform(-2, 2))));
  } else {
    const std::int64_t size = random_.pick(std::array{2, 2, 2, 3, 4});
    part_.push_back(exact_number(size, 1, size != 3 && random_.chance(0.25)));
  }
  join(random_.chance(0.5) ? arithmetic_.product : arithmetic_.quotient);
  return true;
}

bool PieceMutator::raise_to_real_power() {
  if (palette_->constants == 0 || !language_.allows(arithmetic_.power)) return false;
  part_.push_back(free_number(std::exp2(random_.uniform(-0.7, 0.7))));
  join(arithmetic_.power);
  return true;
}

// x^2*z becomes (x - y)^2*z, (x + c)^2*z or cos(x)*z: a power often only imitates these.
bool PieceMutator::open_up_a_factor() {
  if (part_.size() != 1 || !part_[0].is_variable()) return false;
  Monomial rest = Monomial::of(part_[0]);
  const std::size_t factor = random_.below(rest.count);
  const std::size_t column = rest.columns[factor];
  int halves = rest.halves_of(factor);
  rest.multiply(column, -halves);

  part_.assign(1, Monomial::power(column, 2).leaf());
  const bool is_function = random_.chance(0.45);
  if (!is_function || random_.chance(0.15)) {
    const std::size_t other = random_.pick(palette_->columns);
    part_.push_back(wants_constant()
                        ? free_number(typical(part_) * std::exp2(random_.uniform(-2, 0.5)))
                    : other == column ? exact_number(1)
                                      : Monomial::power(other, 2).leaf());
    join(random_.chance(0.7) ? arithmetic_.difference : arithmetic_.sum);
  }
  if (is_function) {
    if (!wrap_in_function()) return false;
    if (random_.chance(0.3)) add_to_one();
    if (random_.chance(0.6)) halves = 2;
  }
  if (halves != 2) {
    part_.push_back(exact_number(halves, 2));
    join(arithmetic_.power);
  }
  if (rest.count > 0) {
    part_.push_back(rest.leaf());
    join(arithmetic_.product);
  }
  return true;
}

bool PieceMutator::edit(Expression& nodes, ExpressionView donor) {
  const auto on_part = [&](bool (PieceMutator::*rewrite)(), std::size_t root) {
    const ExpressionView part = subtree(nodes, root);
    part_.assign(part.begin(), part.end());
    if (!(this->*rewrite)()) return false;
    splice(nodes, root, part_, spare_);
    nodes.swap(spare_);
    return true;
  };
  std::size_t root = random_.chance(0.25) ? nodes.size() - 1 : random_.below(nodes.size());
  const bool on_constant = nodes[root].is_constant();
  switch (random_.weighted(edit_weights)) {
    case step:
      return step_monomial(nodes);
    case function:
      return !on_constant && on_part(&PieceMutator::wrap_in_function, root);
    case one_plus:
      return !on_constant && on_part(&PieceMutator::add_to_one, root);
    case plus_monomial:
      return on_part(&PieceMutator::add_monomial, root);
    case times_function:
      return on_part(&PieceMutator::multiply_by_function, root);
    case times_constant:
      return !nodes[root].is_free() && on_part(&PieceMutator::scale_by_constant, root);
    case real_power:
      return !on_constant && on_part(&PieceMutator::raise_to_real_power, root);
    case open_factor:
      return on_part(&PieceMutator::open_up_a_factor, random_monomial_leaf(nodes).value_or(root));
    case rename:
      return rename_inputs(nodes);
    case insert:
      return variation_.insert_node(nodes, random_);
    case remove:
      return variation_.delete_node(nodes, random_);
    case to_leaf:
      return variation_.replace_by_leaf(nodes, random_);
    case other_operator:
      return variation_.change_operator(nodes, random_);
    case other_leaf:
      return variation_.change_leaf(nodes, random_);
    case borrow:
      return variation_.graft(nodes, donor.empty() ? nodes : donor, random_);
    case combine:
      return variation_.join(nodes, donor.empty() || random_.chance(0.3) ? nodes : donor, random_);
    case other_constant:
      return variation_.perturb_constant(nodes, random_.uniform(), random_);
    default:
      return variation_.rotate(nodes, random_) || variation_.swap_arguments(nodes, random_);
  }
}

bool PieceMutator::mutate(Expression& nodes, ExpressionView donor) {
  constexpr int attempts = 4;
  bool changed = false;
  for (int attempt = 0; attempt < attempts && !changed; ++attempt) changed = edit(nodes, donor);
  // Two edits at once cross valleys that one cannot.
  if (random_.chance(0.25)) edit(nodes, donor);
  return changed && nodes.size() <= most_nodes && normalise(nodes, language_);
}

bool PieceMutator::fresh(Expression& nodes, ExpressionView donor) {
  using enum Start;
  constexpr std::array<double, static_cast<std::size_t>(any)> weights = {34, 22, 17, 10, 8, 8, 9};
  const Start start = palette_->favourite != any ? palette_->favourite
                                                 : static_cast<Start>(random_.weighted(weights));
  part_.assign(1, random_monomial().leaf());
  if (start == borrowed && !donor.empty()) {
    const ExpressionView part =
        subtree(donor, random_.chance(0.3) ? donor.size() - 1 : random_.below(donor.size()));
    part_.assign(part.begin(), part.end());
    if (random_.chance(0.2)) rename_inputs(part_);
  } else if (start == pair) {
    part_ = {Monomial::power(random_.pick(palette_->columns), 2).leaf(),
             Monomial::power(random_.pick(palette_->columns), 2).leaf()};
    join(arithmetic_.difference);
    if (random_.chance(0.4)) {
      part_.push_back(exact_number(2));
      join(arithmetic_.power);
    }
  }
  if (start == beside_one) add_to_one();
  if (start == two_terms) add_monomial();
  if (start == opened) open_up_a_factor();
  if (start == with_function) multiply_by_function();
  if (random_.chance(start == borrowed ? 0.5 : 0.3) && wrap_in_function() && random_.chance(0.25))
    add_to_one();
  nodes = part_;
  return nodes.size() <= most_nodes && normalise(nodes, language_);
}

}  // namespace lawsmith::projection
