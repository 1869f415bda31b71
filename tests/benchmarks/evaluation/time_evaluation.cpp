// Lawsmith's half of beside_operon.py. Reads the trees and the table that the script wrote, and
// prints the instruction set, the CPU seconds of one pass, and each tree's value on the first row.

#include <algorithm>
#include <ctime>
#include <fstream>
#include <iostream>
#include <sstream>

#include "lawsmith/evaluator.hpp"
#include "lawsmith/instruction_set.hpp"
#include "support/bundled.hpp"

namespace lawsmith {
namespace {

/// One tree a line, in postfix order: `x3` is an input, and a word an operator.
std::vector<Expression> read_trees(const std::string& path, const Language& language) {
  std::vector<Expression> trees;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    Expression tree;
    std::istringstream words(line);
    for (std::string word; words >> word;) {
      if (const auto id = language.find(word)) {
        push_operation(tree, *id, language[*id].arity);
      } else {
        tree.push_back(word[0] == 'x' ? variable(std::stoul(word.substr(1)))
                                      : free_number(std::stod(word)));
      }
    }
    trees.emplace_back(tree);
  }
  return trees;
}

std::vector<Column<float>> read_columns(const std::string& path, std::size_t rows) {
  std::vector<Column<float>> columns;
  std::ifstream file(path, std::ios::binary);
  std::vector<float> values(rows);
  while (file.read(reinterpret_cast<char*>(values.data()),
                   static_cast<std::streamsize>(rows * sizeof(float)))) {
    columns.push_back(make_column<float>(values));
  }
  return columns;
}

template <class Pass>
double fastest_seconds(int passes, Pass pass) {
  std::vector<std::clock_t> times;
  for (int i = 0; i < passes; ++i) {
    const std::clock_t start = std::clock();
    pass();
    times.push_back(std::clock() - start);
  }
  return static_cast<double>(std::ranges::min(times)) / CLOCKS_PER_SEC;
}

void time_trees(const std::string& folder, std::size_t rows, bool jacobians, int passes) {
  const Language language = test::make_language({});
  const std::vector<Expression> trees = read_trees(folder + "/trees", language);
  const std::vector<Column<float>> columns = read_columns(folder + "/table", rows);
  std::vector<const void*> inputs;
  inputs.reserve(columns.size());
  for (const Column<float>& column : columns) inputs.push_back(column.data());

  // Operon writes out every value, and each tree's whole Jacobian, so the same is done here.
  std::vector<float> values(trees.size() * rows);
  std::vector<float> jacobian(std::ranges::max(trees, {}, &Expression::size).size() * rows);
  Evaluator<float> evaluator(language);
  const double seconds = fastest_seconds(passes, [&] {
    for (std::size_t tree = 0; tree < trees.size(); ++tree) {
      for_each_block(rows, [&](Block block) {
        std::copy_n(jacobians ? evaluator.record(trees[tree], inputs, block)
                              : evaluator.values(trees[tree], inputs, block),
                    block.count, &values[tree * rows + block.first]);
        if (!jacobians) return true;
        for (std::size_t k = 0; const float* column : evaluator.derivatives(By::free_constants)) {
          std::copy_n(column, block.count, &jacobian[k++ * rows + block.first]);
        }
        return true;
      });
    }
  });
  std::cout << name_of(instruction_set()) << '\n' << seconds << '\n';
  for (std::size_t tree = 0; tree < trees.size(); ++tree) std::cout << values[tree * rows] << '\n';
}

}  // namespace
}  // namespace lawsmith

int main(int count, char** arguments) {
  if (count != 5) {
    std::cerr << "usage: time_evaluation FOLDER ROWS values|jacobians PASSES\n";
    return 2;
  }
  lawsmith::time_trees(arguments[1], std::stoul(arguments[2]),
                       std::string_view(arguments[3]) == "jacobians", std::stoi(arguments[4]));
}
