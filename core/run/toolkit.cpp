#include "run/toolkit.hpp"

#include "lawsmith/error.hpp"
#include "run/column_roles.hpp"
#include "run/named_objective.hpp"
#include "run/named_parts.hpp"

namespace lawsmith::core {

Toolkit::Toolkit(Experiment& settings, const Registry& components, const Table& table)
    : experiment(settings),
      registry(components),
      known(named_operators(components)),
      values(settings.values ? named_value_type(*settings.values) : real_numbers()),
      complexity(std::make_shared<NamedComplexity>(settings.complexity)) {
  if (!is_real()) return;
  known.insert(known.end(), settings.defined.begin(), settings.defined.end());
  loss = std::make_shared<NamedLoss>(settings.loss, language(table.column_names()));
  for (const std::string& name : loss->columns()) {
    settings.data.loss_columns.push_back({name, settings.loss.place});
  }
}

Language Toolkit::language(std::vector<std::string> variables) const {
  return {known, experiment.operators, std::move(variables), values};
}

Dataset Toolkit::dataset(Table table, const DataSpec& spec, std::vector<std::string>& notes) const {
  if (!is_real())
    return make_dataset(std::move(table), spec, *values, registry.value_type(), notes);
  if (experiment.document.find("values") == nullptr) refuse_other_numbers(table, spec, registry);
  return make_dataset(std::move(table), spec, *loss, notes);
}

Table read_table(const Experiment& experiment, const std::filesystem::path& file) {
  const DataSpec& spec = experiment.data;
  TableOptions options{spec.encoding, experiment.values ? Cells::keep : Cells::drop};
  for (const auto& name : {spec.category, spec.trajectory}) {
    if (name) options.label_columns.push_back(name->text);
  }
  return read_table(file, options);
}

Table read_table(const Experiment& experiment) {
  if (experiment.data.file.empty()) {
    throw InputError("the experiment names no table. Add `data: {file: table.csv}`.");
  }
  return read_table(experiment, experiment.data.file);
}

}  // namespace lawsmith::core
