#include "trial.hpp"

#include <cmath>

#include "lawsmith/evaluator.hpp"
#include "lawsmith/text.hpp"
#include "support/bundled.hpp"

namespace lawsmith::test {
namespace {

std::vector<double> values_of(const std::string& formula, const Trial& trial) {
  const Language language = trial.language();
  std::vector<const void*> inputs;
  for (const SharedColumn& input : trial.data.inputs) inputs.push_back(input.data());
  return evaluate(parse(formula, language), language, inputs, trial.data.rows);
}

bool has_free_exponent(const Expression& formula, const Language& language) {
  for (std::size_t i = 1; i < formula.size(); ++i) {
    if (language.role(formula[i]) == Role::power && formula[i - 1].is_free()) return true;
  }
  return false;
}

}  // namespace

Trial Trial::of(const std::string& law, const std::vector<Range>& ranges, std::size_t rows,
                std::uint64_t seed) {
  Random random{seed};
  std::vector<std::vector<double>> inputs;
  for (const Range& range : ranges) {
    for (double& value : inputs.emplace_back(rows)) {
      value = range.integers ? std::floor(random.uniform(range.low, range.high + 1))
                             : random.uniform(range.low, range.high);
    }
  }
  return of_columns(law, inputs);
}

Trial Trial::of_columns(const std::string& law, const std::vector<std::vector<double>>& inputs) {
  Trial trial;
  trial.data.rows = inputs.front().size();
  for (const auto& input : inputs) trial.data.inputs.push_back(make_column<double>(input));
  trial.data.target = make_column<double>(values_of(law, trial));
  return trial;
}

void Trial::add_noise(double level, Noise kind) {
  std::vector<double> target(data.target.data(), data.target.data() + data.rows);
  double squares = 0;
  for (const double value : target) squares += value * value;
  const double rms = std::sqrt(squares / static_cast<double>(data.rows));
  Random random{Constant::of(rms).as<std::uint64_t>()};
  for (double& value : target) {
    value += level * random.normal() * (kind == Noise::additive ? rms : value);
  }
  data.target = make_column<double>(target);
}

Language Trial::language() const {
  std::vector<std::string> names;
  for (std::size_t i = 1; i <= data.inputs.size(); ++i) names.push_back("x" + std::to_string(i));
  return make_language(names, operators);
}

core::SearchResult Trial::run() const {
  const Language words = language();
  const Regression regression(words, data, bundled<Loss>(loss));
  const auto complexity = bundled<Complexity>("nodes");
  const Problem problem{words, regression, *complexity, constraints};
  const auto fitter = bundled<Fitter>("lsrf5", settings);
  fitter->check(problem);
  return core::search(problem, {.fitters = {{"lsrf5", fitter}}, .seed = seed, .threads = 1});
}

std::string Trial::answer() const { return print(run().front.leader()->formula, language()); }

bool Trial::is_law(const std::string& formula, const std::string& law, double tolerance) const {
  if (has_free_exponent(parse(formula, language()), language())) return false;
  Trial stretched = *this;
  for (int pass = 0; pass < 2; ++pass) {
    const std::vector<double> found = values_of(formula, stretched);
    const std::vector<double> wanted = values_of(law, stretched);
    for (std::size_t row = 0; row < data.rows; ++row) {
      if (!(std::abs(found[row] - wanted[row]) <= tolerance * std::abs(wanted[row]))) return false;
    }
    for (SharedColumn& input : stretched.data.inputs) {
      Column<double> values = *input;
      for (double& value : values) value *= 8;
      input = std::move(values);
    }
  }
  return true;
}

}  // namespace lawsmith::test
