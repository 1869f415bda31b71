#include "options.hpp"

#include <string>
#include <type_traits>

#include "lawsmith/expression.hpp"

namespace lawsmith::evolutionary {
namespace {

/// Calls `visit(member, name, default, rule, help)` for each parameter.
template <class Visit>
void declare(Options& o, const Visit& visit) {
  const Rule chance = between(0, 1);
  const Rule amount = between(0, 1e6);
  const Rule nodes = between(1, max_nodes);

  visit(o.share, "share", 1.0, above(0), "Its claim on the budget, against other fitters'.");
  visit(o.islands, "islands", 8, between(1, 4096), "Populations; each can use one core.");
  visit(o.members, "members", 200, between(2, 50'000), "Formulas on each island.");
  visit(o.steps, "steps", 1000, between(1, 1e9), "Children tried in each cycle of an island.");
  visit(o.first_operations, "first_operations", 3, between(1, 100), "The most in a new tree.");
  visit(o.branch_operations, "branch_operations", 2, between(1, 100), "The most in a new branch.");
  visit(o.longest, "longest", 200, nodes, "The most nodes, whatever the constraints allow.");

  visit(o.tournament, "tournament", 6, between(1, 1000), "Members drawn to choose a parent.");
  visit(o.best_wins, "best_wins", 0.95, chance, "The chance that the best of them is chosen.");
  visit(o.parsimony, "parsimony", 0.04, amount, "The cost of a node, in ln(loss).");
  visit(o.crowding, "crowding", 8.0, amount,
        "Adaptive parsimony: the cost, in ln(loss), of a complexity that all members share.");
  visit(o.annealing, "annealing", 1.0, amount,
        "The typical rise in cost that a child survives early in a cycle; 0 accepts any rise.");
  visit(o.resolution, "resolution", 1e-3, between(1e-12, 1),
        "A child whose ln(loss) is this near a member's is its twin, and must be simpler.");
  visit(o.full_gain, "full_gain", 5.0, amount,
        "Where the front spans less than this in ln(loss), differences are magnified to match.");

  visit(o.crossover, "crossover", 0.15, chance, "The chance that a child has two parents.");
  visit(o.joining, "joining", 0.3, chance,
        "The chance that crossover adds the other parent's subtree, and does not swap it in.");
  visit(o.mutate_again, "mutate_again", 0.15, between(0, 0.9), "The chance of one more mutation.");
  visit(o.constant_leaves, "constant_leaves", 0.2, chance, "The share of constants in new leaves.");
  visit(o.plain_constants, "plain_constants", 0.5, chance,
        "The chance that a new real constant is exactly 1.");
  visit(o.data_constants, "data_constants", 0.3, chance,
        "The chance that another is scaled by the size of a column, or by its inverse.");

  const auto weigh = [&](Mutation mutation, const char* name, double weight, const char* does) {
    visit(o.weights[static_cast<std::size_t>(mutation)], name, weight, amount,
          std::string("The weight of the mutation that ") + does + ".");
  };
  using enum Mutation;
  weigh(perturb_constant, "perturb_constant", 0.3, "moves a constant");
  weigh(change_operator, "change_operator", 1.0, "changes an operator");
  weigh(change_leaf, "change_leaf", 1.0, "changes a leaf");
  weigh(add_node, "add_node", 1.0, "adds an operation at the root or at a leaf");
  weigh(insert_node, "insert_node", 2.0, "inserts an operation anywhere");
  weigh(insert_branch, "insert_branch", 0.7, "inserts an operation with a new branch");
  weigh(insert_term, "insert_term", 0.35, "adds a fitted multiple of a new branch to a part");
  weigh(delete_node, "delete_node", 1.0, "replaces an operation by one of its arguments");
  weigh(replace_by_leaf, "replace_by_leaf", 0.5, "replaces a subtree by a leaf");
  weigh(rotate, "rotate", 0.8, "lifts an operation above its parent");
  weigh(swap_arguments, "swap_arguments", 0.4, "exchanges two arguments");
  weigh(simplify, "simplify", 0.002, "simplifies the formula");
  weigh(new_tree, "new_tree", 0.05, "starts a new tree");
  weigh(do_nothing, "do_nothing", 0.02, "copies the parent");

  visit(o.scale, "scale", true, Rule{},
        "Score with the best scale and offset, where the loss and the operators allow.");
  visit(o.simplify_members, "simplify_members", 0.02, chance, "The share simplified each cycle.");
  visit(o.fit_members, "fit_members", 0.1, chance, "The share fitted each cycle.");
  visit(o.fit_children, "fit_children", 0.05, chance, "The share of children fitted at birth.");
  visit(o.fit_steps, "fit_steps", 6, between(0, 1000), "The most steps of a fit; 0 fits nothing.");
  visit(o.fit_tolerance, "fit_tolerance", 0.01, chance,
        "A fit ends when a step gains less than this share of the loss.");

  visit(o.elite_parents, "elite_parents", 0.5, chance,
        "The chance that a parent is the island's best of some complexity.");
  visit(o.front_migration, "front_migration", 0.05, chance,
        "The share of an open island that the front replaces each cycle.");
  visit(o.island_migration, "island_migration", 0.02, chance,
        "The share that other islands' best replace.");
  visit(o.open_islands, "open_islands", 0.15, chance,
        "The chance that an island starts open to migrants, and not isolated.");
  visit(o.patience, "patience", 10, between(1, 1e9),
        "Cycles without progress before an island starts afresh.");
  visit(o.progress, "progress", 0.05, amount, "The fall in cost that counts as progress.");
  visit(o.isolated_longest, "isolated_longest", 30, nodes, "The most nodes on an isolated island.");
  visit(o.isolated_constants, "isolated_constants", 6, between(0, max_nodes),
        "An isolated island draws its limit on free constants from 0 to this.");

  visit(o.rows, "rows", 1024, between(1, 1e9), "The most rows that an open island scores on.");
  visit(o.isolated_rows, "isolated_rows", 160, between(1, 1e9), "The same for an isolated one.");
  visit(o.report_rows, "report_rows", 8192, between(1, 1e9),
        "The most rows on which a formula must first prove a gain on the front.");
  visit(o.reporting, "reporting", 0.15, between(0.001, 1),
        "The largest share of the work that goes to checking and reporting formulas.");
  visit(o.urgent_gain, "urgent_gain", 1.0, amount,
        "A gain in ln(loss) that is worth exceeding that share for.");
  visit(o.report_margin, "report_margin", 0.3, amount,
        "A formula is fitted in full precision if its ln(loss) is within this of the front's.");
  visit(o.report_steps, "report_steps", 12, between(0, 1000), "The most steps of that fit.");
}

}  // namespace

Options::Options(const Settings& settings) {
  declare(*this, [&]<class T>(T& member, const char* name, auto&&...) {
    if constexpr (std::is_same_v<T, bool>) {
      member = settings.flag(name);
    } else if constexpr (std::is_same_v<T, double>) {
      member = settings.number(name);
    } else {
      member = settings.count(name);
    }
  });
}

std::vector<Parameter> Options::parameters() {
  std::vector<Parameter> declared;
  Options unused;
  declare(unused, [&](auto& /*member*/, const char* name, Setting fallback, const Rule& rule,
                      const std::string& help) {
    declared.push_back({name, std::move(fallback), help, rule});
  });
  return declared;
}

}  // namespace lawsmith::evolutionary
