#include <cmath>

#include "names.hpp"
#include "polynomial.hpp"
#include "trees.hpp"

namespace lawsmith::preprocessing {

class SelectFeatures final : public Preprocessor {
 public:
  explicit SelectFeatures(const Settings& settings)
      : keep_(settings.count("keep")), trees_(settings.count("trees")) {}

  void apply(TrainingData& data) const override {
    const std::size_t width = data.inputs.size();
    if (width <= keep_) {
      data.notes.push_back(
          fmt::format("select_features kept every input, as it may keep {}", keep_));
      return;
    }
    const Indices best = ranking(data);
    NameList names;
    for (const std::size_t input : best) names.push_back(data.inputs[input].name);
    const NameList dropped = data.keep_inputs(best);
    std::string note = fmt::format("select_features kept {} (best first)", listed(names, 50));
    if (const std::size_t needed = data.inputs.size() - keep_; needed > 0)
      note += fmt::format(" and {} more that the experiment names", needed);
    if (!dropped.empty())
      note += fmt::format(", and dropped {} of {} inputs: {}", dropped.size(), width,
                          listed(dropped, 10));
    data.notes.push_back(note);
  }

 private:
  /// Steps fit a curve too roughly for a weak input to show beside a strong one. So each pass takes
  /// only the clear leaders, and the next ranks the rest on what a smooth fit of those leaves.
  [[nodiscard]] Indices ranking(const TrainingData& data) const {
    constexpr int most_passes = 5;
    const Indices rows = judging_rows(data);
    const Values weights = weights_of(data.columns, rows);
    const Values target = Standardised(gather(data.columns.target, rows)).values;
    const double above_chance = 0.01 + 30 / static_cast<double>(rows.size());
    BoostedTrees trees(data, rows, weights);
    Indices best;
    std::vector<Values> columns;
    for (int pass = 1; best.size() < keep_; ++pass) {
      Values left = Polynomials(columns, weights).residuals(target);
      for (std::size_t i = 0; i < left.size(); ++i) left[i] /= std::sqrt(weights[i]);
      Values gains = trees.gains(rank_scores(left), trees_);
      std::ranges::transform(gains, trees.gains(size_scores(left), trees_), gains.begin(),
                             std::ranges::max);
      for (const std::size_t input : best) gains[input] = -1;
      const double highest = std::ranges::max(gains);
      const bool is_last = pass == most_passes || highest < above_chance;
      for (const std::size_t input : descending(gains)) {
        if (best.size() == keep_ || (!is_last && gains[input] < highest / 2)) break;
        best.push_back(input);
        columns.push_back(gather(*data.columns.inputs[input], rows));
      }
    }
    return best;
  }

  std::size_t keep_;
  std::size_t trees_;
};

}  // namespace lawsmith::preprocessing

LAWSMITH_PLUGIN(plugin) {
  using namespace lawsmith;
  plugin.add<preprocessing::SelectFeatures>(
      "select_features", "Keeps the inputs that gradient-boosted trees (XGBoost) rank highest.",
      {{"keep", 5, "How many inputs to keep, beside those that the experiment names.", at_least(1)},
       {"trees", 20, "How many trees each ranking grows.", between(1, 1000)}});
}
