#include "breeder.hpp"

namespace lawsmith::evolutionary {

std::size_t Breeder::choose_part(Random& random) {
  std::vector<double> weights;
  for (const Template::Part& part : template_->parts())
    weights.push_back(0.2 + static_cast<double>(part.arity()));
  const std::size_t chosen = random.weighted(weights);
  variables_ = template_->parts()[chosen].arity();
  return chosen;
}

/// Gives a part a factor or a term, as linear scaling does for a formula without a template.
void Breeder::add_coefficient(Expression& body, Random& random) const {
  const Role role = random.chance(0.7) ? Role::product : Role::sum;
  if (language_.find_allowed(role))
    apply_number(body, role, role == Role::product ? 1 : 0, language_);
}

void Breeder::new_parts(Expression& formula, Random& random) {
  Bodies bodies;
  for (const Template::Part& part : template_->parts()) {
    Expression& body = bodies.emplace_back();
    variables_ = part.arity();
    if (variables_ == 0) {
      body = {free_number(random.chance(0.5) ? part.start : new_leaf(random).number())};
      continue;
    }
    grow_tree(body, random);
    if (random.chance(0.3)) add_coefficient(body, random);
  }
  formula = template_->assemble(bodies);
}

Change Breeder::mutate_part(Expression& formula, Mutation mutation, double temperature,
                            Random& random) {
  auto bodies = template_->split(formula);
  if (!bodies) return Change::none;
  Expression& body = (*bodies)[choose_part(random)];
  if (variables_ == 0) mutation = Mutation::perturb_constant;
  Change change = mutate_tree(body, mutation, temperature, random);
  if (change == Change::none) return change;
  // A new shape seldom suits the old constants, and no outer scale makes up for that.
  if (variables_ > 0 && random.chance(0.15)) add_coefficient(body, random);
  if (random.chance(0.3)) change = Change::needs_fit;
  formula = template_->assemble(*bodies);
  return formula.empty() ? Change::none : change;
}

void Breeder::cross_parts(Expression& one, Expression& other, Random& random) {
  auto ours = template_->split(one);
  auto theirs = template_->split(other);
  if (!ours || !theirs) return;
  const std::size_t part = choose_part(random);
  if (variables_ == 0 || (ours->size() > 1 && random.chance(0.3))) {
    (*ours)[part].swap((*theirs)[part]);
  } else {
    cross_trees((*ours)[part], (*theirs)[part], random);
  }
  one = template_->assemble(*ours);
  other = template_->assemble(*theirs);
}

}  // namespace lawsmith::evolutionary
