#include "formula_loss.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "lawsmith/error.hpp"
#include "lawsmith/evaluator.hpp"
#include "lawsmith/loss.hpp"
#include "lawsmith/text.hpp"

namespace lawsmith::losses {
namespace {

constexpr std::size_t own_variables = 2;  // The prediction and the target.

/// The formula as an operator of the prediction, the target and then the columns.
class CompiledFormula final : public Loss {
 public:
  CompiledFormula(Operator cost, NameList columns, LossTraits traits)
      : cost_(std::move(cost)), columns_(std::move(columns)), traits_(traits) {}

  void values(const LossRows& rows, std::span<double> result) const override {
    compute(rows, result, false);
  }
  void slopes(const LossRows& rows, std::span<double> result) const override {
    compute(rows, result, true);
  }
  [[nodiscard]] LossTraits traits() const override { return traits_; }
  [[nodiscard]] NameList columns() const override { return columns_; }

 private:
  static constexpr std::size_t batch = 256;
  using Batch = std::array<double, batch>;

  /// Kernels need aligned and padded columns, which LossRows does not promise.
  void compute(const LossRows& rows, std::span<double> result, bool slope) const {
    alignas(vector_alignment) std::array<Batch, max_arity + 2> copies;
    std::array<Operand, max_arity + 2> operands{};
    for (std::size_t i = 0; i < cost_.arity + 2; ++i) operands[i] = {&copies[i], ~std::size_t{0}};
    Batch& outcome = copies[cost_.arity];
    if (slope) copies[cost_.arity + 1].fill(1);

    for (std::size_t first = 0; first < rows.prediction.size(); first += batch) {
      const std::size_t count = std::min(batch, rows.prediction.size() - first);
      for (std::size_t i = 0; i < cost_.arity; ++i) {
        const auto from = i == 0   ? rows.prediction
                          : i == 1 ? rows.target
                                   : rows.column(i - own_variables);
        double* const end = std::copy_n(&from[first], count, copies[i].data());
        std::fill_n(end, padded(count) - count, end[-1]);
      }
      const void* context = cost_.context.get();
      cost_.precise.value(operands.data(), &outcome, padded(count), context);
      if (slope) cost_.precise.partials[0](operands.data(), &outcome, padded(count), context);
      for (std::size_t i = 0; i < count; ++i) {
        result[first + i] =
            std::isfinite(copies[0][i]) ? outcome[i] : std::numeric_limits<double>::quiet_NaN();
      }
    }
  }

  Operator cost_;
  NameList columns_;
  LossTraits traits_;
};

class Formula final : public Loss {
 public:
  explicit Formula(const Settings& settings)
      : text_(settings.text("expression")), traits_{.power = settings.number("power")} {
    if (text_.empty())
      throw InputError("it needs an expression, such as abs(prediction - target).");
    const std::string& likelihood = settings.text("likelihood");
    if (likelihood == "unknown_scale") traits_.likelihood = Likelihood::unknown_scale;
    if (likelihood == "direct") traits_.likelihood = Likelihood::direct;
    traits_.estimates_target = settings.flag("estimates_target");
  }

  [[nodiscard]] std::shared_ptr<const Loss> prepared(const Language& table) const override {
    NameList variables = {"prediction", "target"};
    variables.insert(variables.end(), table.variables().begin(), table.variables().end());
    std::vector<Operator> known(table.known().begin(), table.known().end());
    NameList all;
    for (const Operator& record : known) all.push_back(record.name);
    const Language language(known, all, variables);
    Expression formula = parse(text_, language);
    NameList columns = renumber_columns(formula, variables);

    const std::string name = "loss formula";  // No other operator has a space in its name.
    known.push_back({.name = name,
                     .arity = own_variables + columns.size(),
                     .definition = std::make_shared<Definition>(as_definition(formula, language))});
    return std::make_shared<CompiledFormula>(Language(known, {name}, {})[0], std::move(columns),
                                             traits_);
  }

  void values(const LossRows& /*rows*/, std::span<double> /*result*/) const override { refuse(); }
  void slopes(const LossRows& /*rows*/, std::span<double> /*result*/) const override { refuse(); }

 private:
  [[noreturn]] static void refuse() {
    throw std::logic_error(
        "a formula needs the run's operators: use the loss that `prepared` gives");
  }

  /// Leaves only the columns that are used as variables, and returns their names.
  static NameList renumber_columns(Expression& formula, const NameList& variables) {
    for (std::size_t own = 0; own < own_variables; ++own) {
      if (std::ranges::count(formula, variable(own)) == 0) {
        throw InputError("its expression must use `" + variables[own] + "`.");
      }
    }
    NameList columns;
    for (Node& node : formula) {
      if (!node.is_variable() || node.index < own_variables) continue;
      const std::string& name = variables[node.index];
      if (std::ranges::count(columns, name) == 0) columns.push_back(name);
      node = variable(own_variables +
                      static_cast<std::size_t>(std::ranges::find(columns, name) - columns.begin()));
    }
    if (own_variables + columns.size() > max_arity) {
      throw InputError("its expression can name at most " +
                       std::to_string(max_arity - own_variables) + " columns.");
    }
    return columns;
  }

  std::string text_;
  LossTraits traits_;
};

}  // namespace

void add_formula_loss(Plugin& plugin) {
  plugin.add<Formula>(
      "formula", "A row's loss as a formula of `prediction`, `target` and other columns.",
      {{"expression", std::string(),
        "The formula. Columns that it names are not inputs by default."},
       {"likelihood", std::string("none"),
        "direct: it is a negative log-likelihood in nats. unknown_scale: it is one up to a factor.",
        one_of({"none", "unknown_scale", "direct"})},
       {"power", 2.0, "For unknown_scale: the loss grows as the error to this power.", above(0)},
       {"estimates_target", true, "False if the prediction is a score, such as log-odds."}});
}

}  // namespace lawsmith::losses
