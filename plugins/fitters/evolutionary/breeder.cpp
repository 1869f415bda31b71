#include "breeder.hpp"

#include <algorithm>
#include <numeric>

#include "lawsmith/regression.hpp"

namespace lawsmith::evolutionary {

Breeder::Breeder(const Options& options, const Problem& problem, Grader& grader)
    : options_(options),
      language_(problem.language),
      grader_(grader),
      variation_(language_, [this](Random& random) { return new_leaf(random); }),
      variables_(language_.variables().size()) {
  if (const auto* rule = problem.rule<TemplateRule>()) template_ = &rule->form();
  std::partial_sum(options.weights.begin(), options.weights.end(), thresholds_.begin());
  const Regression* regression = problem.objective.regression();
  if (regression == nullptr) return;
  data_scales_.push_back(regression->target_summary().typical);
  for (std::size_t column = 0; column < language_.variables().size(); ++column) {
    const double typical = regression->input_summary(column).typical;
    data_scales_.insert(data_scales_.end(), {typical, 1 / typical});
  }
}

Node Breeder::new_leaf(Random& random) const {
  if (variables_ > 0 && !random.chance(options_.constant_leaves)) {
    return variable(random.below(variables_));
  }
  if (language_.is_real() && random.chance(options_.plain_constants)) return one_;
  const Constant value = language_.values().draw(random);
  if (data_scales_.empty() || !random.chance(options_.data_constants)) return free_constant(value);
  return free_number(value.as<double>() * random.pick(data_scales_));
}

void Breeder::new_tree(Expression& formula, Random& random) {
  template_ != nullptr ? new_parts(formula, random) : grow_tree(formula, random);
}

void Breeder::grow_tree(Expression& tree, Random& random) {
  tree.clear();
  variation_.grow(tree, random.below(options_.first_operations + 1), random);
}

void Breeder::naturalise(Expression& guess, Random& random) {
  grader_.recast(guess);
  if (template_ != nullptr || language_.allows(guess)) return;
  grader_.restate(guess);
  for (std::size_t root = 0; root < guess.size(); ++root) {
    if (!guess[root].is_operation() || language_.allows(guess[root].index)) continue;
    std::vector<OperatorId> alike;
    for (OperatorId id = 0; language_.allows(id); ++id) {
      if (language_[id].arity == guess[root].arity) alike.push_back(id);
    }
    if (!alike.empty()) {
      guess[root].index = random.pick(alike);
      continue;
    }
    const ExpressionView kept =
        subtree(guess, argument(guess, root, random.below(guess[root].arity)));
    splice(guess, root, kept, spare_);
    root -= guess[root].size - kept.size();
    guess.swap(spare_);
  }
}

ExpressionView Breeder::new_branch(std::size_t fewest_operations, Random& random) {
  branch_.clear();
  const std::size_t choices = options_.branch_operations + 1 - fewest_operations;
  variation_.grow(branch_, fewest_operations + random.below(choices), random);
  return branch_;
}

/// part -> part + 0*branch, which changes nothing until a fit finds how much of the branch helps.
bool Breeder::insert_term(Expression& formula, Random& random) {
  const auto sum = language_.find_allowed(Role::sum);
  if (!language_.is_real() || !sum || !language_.find_allowed(Role::product) ||
      options_.fit_steps == 0) {
    return false;
  }
  const std::size_t root = random.below(formula.size());
  new_branch(0, random);
  apply_number(branch_, Role::product, 0, language_);
  append(branch_, subtree(formula, root));
  push_operation(branch_, *sum, 2);
  splice(formula, root, branch_, spare_);
  formula.swap(spare_);
  return true;
}

Mutation Breeder::draw_mutation(Random& random) const {
  const double drawn = thresholds_.back() * random.uniform();
  return static_cast<Mutation>(std::count_if(thresholds_.begin(), thresholds_.end() - 1,
                                             [&](double threshold) { return drawn >= threshold; }));
}

Change Breeder::mutate(Expression& formula, Mutation mutation, double temperature, Random& random) {
  return template_ != nullptr && mutation != Mutation::simplify
             ? mutate_part(formula, mutation, temperature, random)
             : mutate_tree(formula, mutation, temperature, random);
}

Change Breeder::mutate_tree(Expression& formula, Mutation mutation, double temperature,
                            Random& random) {
  const auto made_if = [](bool applied) { return applied ? Change::made : Change::none; };
  switch (mutation) {
    case Mutation::perturb_constant:
      return made_if(variation_.perturb_constant(formula, temperature, random));
    case Mutation::change_operator:
      return made_if(variation_.change_operator(formula, random));
    case Mutation::change_leaf:
      return made_if(variation_.change_leaf(formula, random));
    case Mutation::add_node:
      return made_if(variation_.add_node(formula, random));
    case Mutation::insert_node:
      return made_if(variation_.insert_node(formula, random));
    case Mutation::insert_branch:
      return made_if(variation_.attach(formula, new_branch(1, random), random));
    case Mutation::insert_term:
      return insert_term(formula, random) ? Change::needs_fit : Change::none;
    case Mutation::delete_node:
      return made_if(variation_.delete_node(formula, random));
    case Mutation::replace_by_leaf:
      return made_if(variation_.replace_by_leaf(formula, random));
    case Mutation::rotate:
      return made_if(variation_.rotate(formula, random));
    case Mutation::swap_arguments:
      return made_if(variation_.swap_arguments(formula, random));
    case Mutation::simplify:
      grader_.simplify(formula);
      grader_.unscale(formula);
      return Change::made;
    case Mutation::new_tree:
      grow_tree(formula, random);
      return Change::made;
    case Mutation::do_nothing:
      break;
  }
  return Change::none;
}

void Breeder::cross(Expression& one, Expression& other, Random& random) {
  template_ != nullptr ? cross_parts(one, other, random) : cross_trees(one, other, random);
}

void Breeder::cross_trees(Expression& one, Expression& other, Random& random) {
  if (random.chance(options_.joining)) {
    spare_ = one;
    variation_.join(one, other, random);
    variation_.join(other, spare_, random);
    return;
  }
  const std::size_t here = random.below(one.size());
  const std::size_t there = random.below(other.size());
  splice(one, here, subtree(other, there), spare_);
  splice(other, there, subtree(one, here), branch_);
  one.swap(spare_);
  other.swap(branch_);
}

}  // namespace lawsmith::evolutionary
