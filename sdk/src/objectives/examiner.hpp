#pragma once

#include <deque>

#include "lawsmith/evaluator.hpp"
#include "lawsmith/whole_formula.hpp"

namespace lawsmith {

/// One thread's workspace for showing formulas to a whole-formula objective. It counts work on the
/// meter, but no evaluations.
class Examiner final : public Candidate {
 public:
  Examiner(const Regression& table, const Sampling& sampling, Meter& meter)
      : table_(table), sampling_(sampling), meter_(meter), evaluator_(table.language()) {}

  /// Begins a judgement. The formula must outlive it.
  Candidate& show(ExpressionView formula);

  [[nodiscard]] ExpressionView formula() const override { return formula_; }
  [[nodiscard]] bool is_screening() const override { return sampling_.screening; }
  double row_loss() override;
  std::span<const double> values(const Points& points) override;
  std::span<const double> slopes(const Points& points, std::size_t input) override;

  /// The table's own Scorer, in double precision. `use` gets it, and only its work is counted.
  template <class Use>
  auto with_row_scorer(Use use) {
    if (!row_scorer_) row_scorer_ = table_.scorer({sampling_.rows, sampling_.seed}, row_meter_);
    row_meter_ = {.time_is_up = meter_.time_is_up};
    const auto result = use(*row_scorer_);
    meter_.count(0, row_meter_.work);
    return result;
  }

 private:
  /// Returns zeroes for the answer about these points, at the cost of so many evaluations.
  std::span<double> prepare(const Points& points, double passes);

  const Regression& table_;
  Sampling sampling_;
  Meter& meter_;
  Meter row_meter_;
  std::unique_ptr<Scorer> row_scorer_;
  Evaluator<double> evaluator_;
  ExpressionView formula_;
  std::vector<const void*> inputs_;
  std::deque<std::vector<double>> answers_;
  std::size_t answers_in_use_ = 0;
};

}  // namespace lawsmith
