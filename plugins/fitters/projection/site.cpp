#include "site.hpp"

#include <algorithm>

#include "lawsmith/description.hpp"

namespace lawsmith::projection {
namespace {

/// A term of a sum, or a factor of a product.
struct Member {
  ExpressionView nodes;
  bool inverted;  ///< It is subtracted, or divided by.
  bool taken = false;
};

void flatten(ExpressionView nodes, bool inverted, Role joins, Role inverts,
             const Language& language, std::vector<Member>& members) {
  const Role role = language.role(nodes.back());
  if (role != joins && role != inverts) return members.push_back({nodes, inverted});
  const std::size_t root = nodes.size() - 1;
  flatten(subtree(nodes, argument(nodes, root, 0)), inverted, joins, inverts, language, members);
  flatten(subtree(nodes, root - 1), inverted != (role == inverts), joins, inverts, language,
          members);
}

bool share_an_input(ExpressionView a, ExpressionView b) {
  return std::ranges::any_of(a, [&](const Node& node) {
    return node.is_variable() && std::ranges::find(b, node) != b.end();
  });
}

/// Takes a large member, since those are what imitates the truth, and often its relatives.
void take_some(std::vector<Member>& members, Random& random) {
  std::vector<double> sizes;
  for (const Member& member : members) {
    const auto size = static_cast<double>(member.nodes.size());
    sizes.push_back(member.nodes.back().is_constant() ? 0 : size * size);
  }
  Member& first = members[random.weighted(sizes)];
  first.taken = true;
  const double draw = random.uniform();
  for (Member& member : members) {
    const bool is_plain_power = member.nodes.size() <= 3 && count_free_constants(member.nodes) == 0;
    member.taken |= (draw < 0.7 && share_an_input(member.nodes, first.nodes)) ||
                    (draw < 0.35 && !is_plain_power) || random.chance(0.1);
  }
  for (Member& member : members) {
    member.taken |= draw < 0.35 && std::ranges::any_of(members, [&](const Member& other) {
                      return other.taken && share_an_input(member.nodes, other.nodes);
                    });
  }
}

Expression joined(std::span<const Member> members, bool taken, bool is_sum,
                  const Arithmetic& arithmetic) {
  Expression result;
  for (const Member& member : members) {
    if (member.taken != taken) continue;
    if (result.empty() && member.inverted) result.push_back(exact_number(is_sum ? 0 : 1));
    const bool is_first = result.empty();
    append(result, member.nodes);
    const OperatorId id = is_sum ? (member.inverted ? arithmetic.difference : arithmetic.sum)
                                 : (member.inverted ? arithmetic.quotient : arithmetic.product);
    if (!is_first) push_operation(result, id, 2);
  }
  return result;
}

}  // namespace

std::size_t gather_site(Expression& formula, const Language& language, Random& random) {
  const Arithmetic arithmetic(language);
  std::size_t site = formula.size() - 1;
  do {
    const ExpressionView part = subtree(formula, site);
    const Role role = language.role(part.back());
    if (!part.back().is_operation()) break;
    const bool is_sum = role == Role::sum || role == Role::difference;
    if (!is_sum && role != Role::product && role != Role::quotient) {
      const std::size_t inner = argument(formula, site, random.below(part.back().arity));
      site = formula[inner].is_constant() ? argument(formula, site, 0) : inner;
      continue;
    }
    std::vector<Member> members;
    flatten(part, false, is_sum ? Role::sum : Role::product,
            is_sum ? Role::difference : Role::quotient, language, members);
    take_some(members, random);
    const Expression kept = joined(members, false, is_sum, arithmetic);
    if (kept.empty()) break;
    const Expression taken = joined(members, true, is_sum, arithmetic);
    Expression regrouped;
    splice(formula, site, is_sum ? arithmetic.plus(kept, taken) : arithmetic.times(kept, taken),
           regrouped);
    site = site - part.size() + kept.size() + taken.size();
    formula = std::move(regrouped);
  } while (random.chance(0.62));
  return site;
}

Role role_above(ExpressionView formula, std::size_t node, const Language& language) {
  const auto above = parent_of(formula, node);
  return above ? language.role(formula[*above]) : Role::none;
}

Expression loosened(ExpressionView formula, bool exponents, const Regression& regression) {
  const Language& language = regression.language();
  const Arithmetic arithmetic(language);
  exponents = exponents && language.allows(arithmetic.power);
  const auto is_positive_input = [&](const Node& node) {
    return node.is_variable() && regression.input_summary(node.index).lowest > 0;
  };
  Expression result;
  const auto raise = [&](double exponent) {
    result.push_back(free_number(exponent));
    push_operation(result, arithmetic.power, 2);
  };
  for (std::size_t i = 0; i < formula.size(); ++i) {
    const Node& node = formula[i];
    const Role above = role_above(formula, i, language);
    if (node.is_exact()) {
      const Use use = use_of(formula, i, language);
      const bool is_whole = node.number() == std::trunc(node.number());
      const bool frees = use == Use::exponent
                             ? exponents && (!is_whole || is_positive_input(formula[i - 1]))
                             : node.number() != 1;
      result.push_back(frees ? free_number(node.number()) : node);
    } else if (!node.is_operation()) {
      result.push_back(node);
      if (exponents && is_positive_input(node) && (multiplies(above) || formula.size() == 1))
        raise(1);
    } else if (exponents && language.role(node) == Role::fixed_power &&
               is_positive_input(formula[i - 1])) {
      raise(language[node.index].facts.exponent);
    } else {
      push_operation(result, node.index, node.arity);
    }
  }
  return result;
}

}  // namespace lawsmith::projection
