// Objectives that see a whole formula, and not only its error in each row.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lawsmith/regression.hpp"

namespace lawsmith {

/// What an experiment's `objective` names. It builds on the experiment's table and loss.
class ObjectiveMaker {
 public:
  using Interface = ObjectiveMaker;
  static constexpr std::string_view kind = "objective";

  virtual ~ObjectiveMaker() = default;
  /// The table and the maker outlive the result. It may throw InputError about its settings.
  [[nodiscard]] virtual std::unique_ptr<Objective> make(const Regression& table) const = 0;
};

/// Rows of an objective's own, at which to evaluate formulas.
class Points {
 public:
  /// A row has a value for each input of the table.
  void add(std::span<const double> row);
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const std::vector<Column<double>>& columns() const { return columns_; }

 private:
  std::size_t size_ = 0;
  std::vector<Column<double>> columns_;
};

/// A random row in the box that the table's inputs span. Faces and corners get a good share.
std::vector<double> point_in_box(const Regression& table, Random& random);
/// So many of those, the same in every run.
Points points_in_box(const Regression& table, std::size_t count);
/// The position of an input in a row. Throws InputError if the table has no such input.
std::size_t input_index(const Regression& table, const std::string& name);

/// A formula under judgement. What it returns lasts until the judgement ends.
class Candidate {
 public:
  virtual ~Candidate() = default;
  [[nodiscard]] virtual ExpressionView formula() const = 0;
  /// True while a fitter sifts candidates, when a quick, rough answer will do. Whatever enters a
  /// result is judged without it.
  [[nodiscard]] virtual bool is_screening() const = 0;
  /// The experiment's loss on the table, or on a fitter's sample of it.
  virtual double row_loss() = 0;
  /// One for each point; NaN where the formula is undefined.
  virtual std::span<const double> values(const Points& points) = 0;
  /// The exact derivative with respect to one input, at each point.
  virtual std::span<const double> slopes(const Points& points, std::size_t input) = 0;
};

/// Any thread may call these at any time, and a formula must always get the same answer.
using Requirement = std::function<bool(Candidate&)>;
using FormulaLoss = std::function<double(Candidate&)>;

/// The table's own objective, among the formulas that meet a requirement. Losses, description
/// lengths and every fitter work as without it. If there is a `guide`, fitters work on its rows in
/// place of the table's; on it, a formula that meets the requirement must have the same loss.
std::unique_ptr<Objective> requiring(const Regression& table, Requirement requirement,
                                     std::unique_ptr<const Regression> guide = nullptr);

/// Whether a formula that fits the table's rows is a good start.
enum class RowFit : std::uint8_t {
  helps,     ///< As when the loss is the row loss plus a penalty.
  misleads,  ///< Fitters that know only the rows are then unsuitable.
};

/// Minimises any loss of a formula, and states that loss in results. Constants are fitted to it
/// with differences for derivatives. A loss that is not finite rejects the formula.
std::unique_ptr<Objective> minimising(const Regression& table, FormulaLoss loss,
                                      RowFit row_fit = RowFit::helps);

}  // namespace lawsmith
