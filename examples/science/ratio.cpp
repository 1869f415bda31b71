#include <lawsmith/error.hpp>
#include <lawsmith/preprocessor.hpp>

using namespace lawsmith;

struct Ratio : Preprocessor {
  void apply(TrainingData& data) const override {
    if (data.inputs.size() != 2) throw Unsuitable("needs two inputs");
    Column<double> values = *data.columns.inputs[0];
    for (std::size_t row = 0; row < values.size(); ++row)
      values[row] /= data.columns.inputs[1][row];
    const std::string formula = "`" + data.inputs[0].name + "`/`" + data.inputs[1].name + "`";
    data.inputs.push_back({"ratio", formula});
    data.columns.inputs.emplace_back(std::move(values));
    data.keep_inputs({2});
    data.notes.push_back("the fitters see only " + formula);
  }
};

LAWSMITH_PLUGIN(plugin) { plugin.add<Ratio>("ratio", "Replaces two inputs by their ratio."); }
