// time_preprocessor NAME ROWS: applies a preprocessor to the columns of doubles on standard input,
// the target last. Prints its CPU seconds, the inputs that it kept, its notes and the target.
#include <cstdio>
#include <ctime>
#include <iomanip>
#include <iostream>

#include "preprocessors/training_data.hpp"
#include "support/bundled.hpp"

int main(int count, char** words) {
  using namespace lawsmith;
  if (count != 3) return 2;
  std::vector<std::vector<double>> columns;
  std::vector<double> column(std::stoul(words[2]));
  while (std::fread(column.data(), sizeof(double), column.size(), stdin) == column.size())
    columns.push_back(column);
  TrainingData data = test::training_data(columns);
  const auto preprocessor = test::bundled<Preprocessor>(words[1]);

  const std::clock_t start = std::clock();
  preprocessor->apply(data);
  std::cout << static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC << '\n';
  for (const TrainingData::Input& input : data.inputs) std::cout << input.name << ' ';
  std::cout << '\n';
  for (const std::string& note : data.notes) std::cout << note << ' ';
  std::cout << '\n' << std::setprecision(17);
  for (std::size_t row = 0; row < column.size(); ++row)
    std::cout << data.columns.target[row] << ' ';
}
