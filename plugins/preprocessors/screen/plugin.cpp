#include "names.hpp"
#include "selection.hpp"

namespace lawsmith::preprocessing {

class Screen final : public Preprocessor {
 public:
  explicit Screen(const Settings& settings)
      : above_(settings.count("above")), spare_(settings.count("spare")) {}

  void apply(TrainingData& data) const override {
    const std::size_t width = data.inputs.size();
    // With categories, or a loss that reads other columns, a formula need not follow the target.
    if (width <= above_ || !data.categories.empty() || !data.columns.loss_columns.empty()) return;
    const auto wanted = inputs_that_matter(data, spare_);
    if (!wanted || 2 * wanted->size() > width) return;
    const NameList dropped = data.keep_inputs(*wanted);
    if (dropped.empty()) return;
    NameList kept;
    for (const TrainingData::Input& input : data.inputs) kept.push_back(input.name);
    data.notes.push_back(
        fmt::format("screen dropped {} of {} inputs, which show no effect on the target, and kept "
                    "{}. To search "
                    "them all, set `preprocess: []`",
                    dropped.size(), width, listed(kept, 20)));
  }

 private:
  std::size_t above_;
  std::size_t spare_;
};

}  // namespace lawsmith::preprocessing

LAWSMITH_PLUGIN(plugin) {
  using namespace lawsmith;
  plugin.add<preprocessing::Screen>(
      "screen", "On a wide table, drops the inputs that clearly have no effect on the target.",
      {{"above", 30, "It leaves a table with at most this many inputs alone.", at_least(1)},
       {"spare", 5, "The fewest runners-up to keep beside the inputs that show an effect.",
        at_least(0)}});
}
