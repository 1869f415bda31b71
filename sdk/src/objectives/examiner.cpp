#include "objectives/examiner.hpp"

#include <algorithm>
#include <stdexcept>

#include "lawsmith/work.hpp"

namespace lawsmith {

Candidate& Examiner::show(ExpressionView formula) {
  formula_ = formula;
  answers_in_use_ = 0;
  return *this;
}

double Examiner::row_loss() {
  return table_.stated_loss(with_row_scorer([&](Scorer& rows) { return rows.loss(formula_); }));
}

std::span<double> Examiner::prepare(const Points& points, double passes) {
  if (points.size() > 0 && points.columns().size() != table_.language().variables().size()) {
    throw std::invalid_argument("a point needs one value for each input");
  }
  inputs_.clear();
  for (const Column<double>& column : points.columns()) inputs_.push_back(column.data());
  // The objective itself goes over the answer, one number at a time.
  constexpr double reading_work = 1.5;
  meter_.count(0, passes * evaluation_work<double>(formula_, table_.language(), points.size()) +
                      reading_work * static_cast<double>(points.size()));

  if (answers_in_use_ == answers_.size()) answers_.emplace_back();
  std::vector<double>& answer = answers_[answers_in_use_++];
  answer.assign(points.size(), 0);
  return answer;
}

std::span<const double> Examiner::values(const Points& points) {
  const std::span<double> answer = prepare(points, 1);
  for_each_block(points.size(), [&](Block block) {
    std::copy_n(evaluator_.values(formula_, inputs_, block), block.count, &answer[block.first]);
    return true;
  });
  return answer;
}

std::span<const double> Examiner::slopes(const Points& points, std::size_t input) {
  const std::span<double> answer = prepare(points, 3);
  for_each_block(points.size(), [&](Block block) {
    evaluator_.record(formula_, inputs_, block);
    const auto by_node = evaluator_.derivatives(By::all_nodes);
    for (std::size_t i = 0; i < formula_.size(); ++i) {
      if (!formula_[i].is_variable() || formula_[i].index != input) continue;
      for (std::size_t row = 0; row < block.count; ++row) {
        answer[block.first + row] += by_node[i][row];
      }
    }
    return true;
  });
  return answer;
}

}  // namespace lawsmith
