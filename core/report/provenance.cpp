#include "report/provenance.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "table/faults.hpp"

namespace lawsmith::core {
namespace {

constexpr std::size_t most_listed_inputs = 500;
constexpr std::size_t most_listed_notes = 100;
constexpr std::size_t most_experiment_bytes = 100'000;

/// A value's texts, or the names of its components without their parameters.
std::string names_in(const Tree& value) {
  NameList names;
  for (const Tree& item : value.items)
    names.push_back(value.shape == Tree::Shape::map ? item.key : names_in(item));
  return value.text + join(names);
}

std::string saved_setting(const Evidence& evidence, const std::string& key) {
  const Tree* value = evidence.experiment ? evidence.experiment->find(key) : nullptr;
  return value == nullptr ? "" : names_in(*value);
}

Html inputs_table(const std::vector<InputRange>& inputs) {
  Html lines;
  for (std::size_t i = 0; i < std::min(inputs.size(), most_listed_inputs); ++i) {
    lines += Html::of("<tr><th>{} <span>{}</span></th><td>{}</td><td>{}</td></tr>", inputs[i].name,
                      inputs[i].unit, number_html(inputs[i].lowest, 8),
                      number_html(inputs[i].highest, 8));
  }
  return Html::of(R"(<div class="scrolls"><table><thead><tr><th>Input</th><th>Lowest</th>)"
                  "<th>Highest</th></tr></thead><tbody>{}</tbody></table></div>{}",
                  lines,
                  inputs.size() > most_listed_inputs
                      ? remark(fmt::format("All {} inputs are in result.json.", inputs.size()))
                      : Html());
}

Html data_used(const Result& result, const Evidence& evidence) {
  const TargetResult& first = result.targets[0];
  Html facts = fact("Table", table_name(evidence));
  facts += fact("Rows learnt from", with_commas(result.rows));
  if (result.test_rows) facts += fact("Rows held out", with_commas(*result.test_rows));
  facts += fact("Held-out table",
                fs::path(saved_setting(evidence, "validation.file")).filename().string());
  facts += fact("Weights", saved_setting(evidence, "data.weights"));
  facts += fact("Sigma", saved_setting(evidence, "data.sigma"));
  if (const std::string time = saved_setting(evidence, "data.time"); !time.empty())
    facts += fact("Time", time + "; the “measured” rates are estimated from the states");
  facts += fact("Trajectory", saved_setting(evidence, "data.trajectory"));
  if (first.category)
    facts += fact("Category", first.category->name + ": " + first_few(first.category->labels));
  if (result.values != real_values) facts += fact("Values", result.values);
  return Html::of("<section><h2>Data</h2><dl>{}</dl>{}</section>", facts,
                  result.values == real_values ? inputs_table(first.inputs) : Html());
}

Html settings_used(const Result& result, const Evidence& evidence) {
  Html facts = fact("Operators", join(result.operators));
  for (const SavedDefinition& defined : result.definitions)
    facts += fact("Defined", Html::of("<code>{} = {}</code>", defined.head, defined.formula));
  for (const auto& [name, key] : {std::pair{"Template", "template"},
                                  {"Loss", "loss"},
                                  {"Objective", "objective"},
                                  {"Complexity", "complexity"},
                                  {"Fitters", "fitters"},
                                  {"Seed", "seed"}}) {
    facts += fact(name, saved_setting(evidence, key));
  }
  for (const PluginUse& use : result.plugins) facts += fact("Plugin", use.kind + ' ' + use.name);
  facts +=
      fact("Stopped", Html::of("{}, after {} s and {} evaluations", result.stopped,
                               number_html(result.seconds, 3), with_commas(result.evaluations)));
  facts += fact("Run by", fmt::format("Lawsmith {}, {}", result.version, result.instruction_set));
  const std::string& text = evidence.experiment_text;
  const Html whole =
      !evidence.experiment ? remark("The folder has no experiment.yaml that can be read.")
      : text.size() > most_experiment_bytes
          ? remark("Every setting is in the folder's experiment.yaml.")
          : Html::of("<details><summary>Every setting</summary><pre>{}</pre></details>", text);
  return Html::of("<section><h2>Settings</h2><dl>{}</dl>{}</section>", facts, whole);
}

Html left_out(const Result& result) {
  Html items;
  const auto add = [&](const std::string& text) { items += Html::of("<li>{}</li>", text); };
  if (const auto& lines = result.lines_left_out; !lines.empty()) {
    add(fmt::format("{} with a missing value or a weight of 0: {}", counted(lines.size(), "row"),
                    line_list(lines)));
  }
  for (const TargetResult& target : result.targets) {
    if (target.dropped_inputs.empty()) continue;
    add(fmt::format("{} kept from the search for {}: {}",
                    counted(target.dropped_inputs.size(), "input"), target.name,
                    result.targets.size() == 1 && target.dropped_inputs.size() <= most_listed_inputs
                        ? join(target.dropped_inputs)
                        : first_few(target.dropped_inputs)));
  }
  if (items.empty() && result.notes.empty()) add("No row or input was left out.");
  const std::size_t listed = std::min(result.notes.size(), most_listed_notes);
  for (std::size_t i = 0; i < listed; ++i) add("Note: " + result.notes[i]);
  if (listed < result.notes.size()) add("More notes are in result.json.");
  return Html::of("<section><h2>Left out, and notes</h2><ul>{}</ul></section>", items);
}

}  // namespace

std::string table_name(const Evidence& evidence) {
  const fs::path file = saved_setting(evidence, "data.file");
  if (file == standard_input) return "standard input";
  return file.empty() ? "an unnamed table" : file.filename().string();
}

Html provenance(const ReportSource& source) {
  return Html::of(R"(<div class="provenance">{}{}{}</div>)",
                  data_used(source.result, source.evidence),
                  settings_used(source.result, source.evidence), left_out(source.result));
}

}  // namespace lawsmith::core
