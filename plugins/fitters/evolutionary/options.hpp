#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "lawsmith/parameters.hpp"

namespace lawsmith::evolutionary {

enum class Mutation : std::uint8_t {
  perturb_constant,
  change_operator,
  change_leaf,
  add_node,
  insert_node,
  insert_branch,
  insert_term,
  delete_node,
  replace_by_leaf,
  rotate,
  swap_arguments,
  simplify,
  new_tree,
  do_nothing,
};
inline constexpr std::size_t mutation_count = static_cast<std::size_t>(Mutation::do_nothing) + 1;

/// The fitter's parameters. `parameters()` gives the meaning and the default of each.
struct Options {
  Options() = default;
  explicit Options(const Settings& settings);
  static std::vector<Parameter> parameters();

  double share{};
  std::size_t islands{};
  std::size_t members{};
  std::size_t steps{};
  std::size_t first_operations{};
  std::size_t branch_operations{};
  std::size_t longest{};

  std::size_t tournament{};
  double best_wins{};
  double parsimony{};
  double crowding{};
  double annealing{};
  double resolution{};
  double full_gain{};

  double crossover{};
  double joining{};
  double mutate_again{};
  double constant_leaves{};
  double plain_constants{};
  double data_constants{};
  std::array<double, mutation_count> weights{};

  bool scale{};
  double simplify_members{};
  double fit_members{};
  double fit_children{};
  std::size_t fit_steps{};
  double fit_tolerance{};

  double elite_parents{};
  double front_migration{};
  double island_migration{};
  double open_islands{};
  std::size_t patience{};
  double progress{};
  std::size_t isolated_longest{};
  std::size_t isolated_constants{};

  std::size_t rows{};
  std::size_t isolated_rows{};
  std::size_t report_rows{};
  double reporting{};
  double urgent_gain{};
  double report_margin{};
  std::size_t report_steps{};
};

}  // namespace lawsmith::evolutionary
