#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/strings.hpp"
#include "knowledge/knowledge.hpp"
#include "lawsmith/description.hpp"
#include "lawsmith/dimensionless_groups.hpp"
#include "lawsmith/error.hpp"
#include "lawsmith/simplifier.hpp"
#include "lawsmith/template.hpp"
#include "lawsmith/text.hpp"

namespace lawsmith::core {
namespace {

std::shared_ptr<const UnitSystem> unit_system(const Registry& registry) {
  const NameList names = registry.names(UnitSystem::kind);
  const Registered* component = names.empty() ? nullptr : registry.find(UnitSystem::kind, names[0]);
  if (component == nullptr) {
    throw InputError(
        "data.units needs a plugin that reads units. Install UDUNITS-2 (libudunits2-dev), and "
        "build Lawsmith again.");
  }
  return std::static_pointer_cast<const UnitSystem>(
      component->make(Settings(component->parameters)));
}

/// Then a constant's unit may differ from one category to the next.
bool has_exponent_by_category(ExpressionView formula, const Language& language,
                              const std::vector<StatedConstant>& constants) {
  auto constant = constants.begin();
  for (std::size_t node = 0; node < formula.size(); ++node) {
    if (formula[node].is_free() && !(constant++)->by_category.empty() &&
        use_of(formula, node, language) == Use::exponent)
      return true;
  }
  return false;
}

/// Then its units depend on a value that is yet to be fitted.
bool has_open_exponent(ExpressionView formula, const Language& language) {
  for (std::size_t node = 0; node < formula.size(); ++node) {
    if (use_of(formula, node, language) == Use::exponent &&
        std::ranges::any_of(subtree(formula, node), &Node::is_free))
      return true;
  }
  return false;
}

void require_some_unit(const DataSpec& spec, const Dataset& data) {
  const auto has_unit = [](const DataColumn& column) { return column.unit.has_value(); };
  if (!spec.units_from_header || std::ranges::any_of(data.inputs, has_unit) ||
      std::ranges::any_of(data.targets, has_unit))
    return;
  spec.units_from_header->fail(
      fmt::format("the header of {} gives no unit for any input or target. Name a column as in "
                  "`depth (mm)`, or write `units: {{depth: mm}}`.",
                  data.source));
}

class KnownUnits final : public Knowledge {
 public:
  KnownUnits(const Toolkit& toolkit, const Dataset& data, std::size_t target)
      : toolkit_(toolkit),
        system_(unit_system(toolkit.registry)),
        target_name_(data.targets[target].name),
        target_text_(data.targets[target].unit) {
    require_some_unit(toolkit.experiment.data, data);
    target_ = read(data.targets[target]);
    for (const DataColumn& input : data.inputs) inputs_[input.name] = read(input);
    const NameList names = names_of(data.inputs);
    for (const std::string& name : names) name_absolute_scale(name);
    require_reach(UnitConsistency(toolkit.language(names), units_of(names)), "the inputs",
                  "add a column for the quantity that is missing");
  }

  void prepare(TrainingData& data) const override {
    data.notes.insert(data.notes.end(), remarks_.begin(), remarks_.end());
    for (std::size_t i = 0, count = data.inputs.size(); i < count; ++i) {
      // A column such as g tells nothing of the target, and yet no formula may do without it.
      const Column<double>& values = *data.columns.inputs[i];
      data.inputs[i].is_needed |=
          are_dimensionless() &&
          std::ranges::adjacent_find(values, std::not_equal_to{}) == values.end();
      // A template says which inputs there are.
      if (!toolkit_.experiment.outer_form) derive_absolute_scale(data, i);
    }
  }

  void shape(Formulation& formulation) const override {
    const auto rule = std::make_shared<UnitConsistency>(formulation.language,
                                                        units_of(formulation.language.variables()));
    const auto& outer_form = toolkit_.experiment.outer_form;
    if (outer_form) {
      require_reach(*rule, "the template's inputs", "give it the input that is missing");
      check_template(*outer_form, formulation.language);
    } else {
      require_reach(*rule, "the inputs that `preprocess` kept", "keep more inputs");
    }
    formulation.rules.push_back(rule);

    // A bare constant cannot start the front, so the simplest product with the target's unit does.
    if (!are_dimensionless() || outer_form) return;
    const auto groups = DimensionlessGroups::simplest(*rule, *formulation.regression);
    if (!groups) return;
    Simplifier simplifier(formulation.language, *toolkit_.complexity);
    // A coefficient of 1 would be simplified away.
    const double offset = target_ ? target_->offset.value_or(0) : 0;
    Expression start = groups->restore(Expression{free_number(1.1)}, offset);
    // The offset may change its sign in the fit, which would leave `x - -32`.
    if (Meter meter; offset != 0) formulation.regression->scorer({}, meter)->fit(start, {});
    if (const auto guess = simplifier.restate(start)) formulation.guesses.push_back(*guess);
  }

  void describe(const Formulation& formulation, const Finding& finding,
                FrontRow& row) const override {
    const NameList units =
        formulation.problem->rule<UnitConsistency>()->constant_units(finding.formula);
    if (units.size() != row.constants.size() ||
        has_exponent_by_category(finding.formula, formulation.language, row.constants))
      return;
    for (std::size_t i = 0; i < units.size(); ++i) row.constants[i].unit = units[i];
  }

 private:
  [[nodiscard]] bool are_dimensionless() const {
    return toolkit_.experiment.constraints.dimensionless_constants;
  }

  void require_reach(const UnitConsistency& rule, std::string_view inputs,
                     std::string_view remedy) const {
    if (!are_dimensionless() || rule.can_reach_target()) return;
    target_text_.value().place.fail(fmt::format(
        "no product of powers of {} has the unit of {}, {}. Check the units, {}, or leave out "
        "constraints.dimensionless_constants.",
        inputs, in_quotes(target_name_), in_quotes(target_text_.value().text), remedy));
  }

  /// Constants of any unit stand for whatever the parts could be.
  void check_template(const Mention& text, const Language& language) const {
    const Template form(text.text, language);
    const Expression loosest = form.assemble(Bodies(form.parts().size(), {free_number(1)}));
    if (has_open_exponent(loosest, language)) return;
    ColumnUnits units = units_of(language.variables());
    units.dimensionless_constants = false;
    if (UnitConsistency(language, std::move(units)).allows(loosest)) return;
    text.place.fail(fmt::format(
        "whatever its parts are, the template does not agree with the units of {} and its inputs. "
        "Where a unit must be converted or cancelled, put a constant: `k*exp(f(x))`, not "
        "`exp(f(x))`, and `sin(k*angle)` for degrees.",
        in_quotes(target_name_)));
  }

  std::optional<Unit> read(const DataColumn& column) {
    if (!column.unit) return std::nullopt;
    const std::string subject =
        fmt::format("the unit {} of {}", in_quotes(column.unit->text), in_quotes(column.name));
    try {
      Unit unit = system_->parse(column.unit->text);
      if (!unit.remark.empty()) remarks_.push_back("in " + subject + ", " + unit.remark);
      return unit;
    } catch (const InputError& error) {
      column.unit->place.fail("cannot read " + subject + ": " + error.what());
    }
  }

  /// An input that a preprocessor derived has an unknown unit until it is written out.
  [[nodiscard]] ColumnUnits units_of(const NameList& names) const {
    ColumnUnits units{.target = target_, .dimensionless_constants = are_dimensionless()};
    for (const std::string& name : names) {
      const auto found = inputs_.find(name);
      units.inputs.push_back(found == inputs_.end() ? std::nullopt : found->second);
    }
    return units;
  }

  void name_absolute_scale(const std::string& input) {
    const std::optional<Unit> unit = inputs_.at(input);
    if (!unit || unit->offset.value_or(0) == 0) return;
    std::string name = input + "_absolute";
    while (!inputs_.emplace(name, unit).second) name += '_';
    absolute_names_[input] = name;
  }

  /// Laws are simple in T + 273.15, which a fitter would otherwise have to discover.
  void derive_absolute_scale(TrainingData& data, std::size_t input) const {
    const std::string name = data.inputs[input].name;
    if (!absolute_names_.contains(name)) return;
    const double offset = inputs_.at(name).value().offset.value();
    Column<double> values = *data.columns.inputs[input];
    for (double& value : values) value += offset;
    const std::string column = print(Expression{variable(0)}, toolkit_.language({name}));
    data.inputs.push_back({absolute_names_.at(name), fmt::format("{} + {:.12g}", column, offset)});
    data.columns.inputs.emplace_back(std::move(values));
  }

  const Toolkit& toolkit_;
  std::shared_ptr<const UnitSystem> system_;
  std::string target_name_;
  std::optional<Mention> target_text_;
  std::optional<Unit> target_;
  std::map<std::string, std::optional<Unit>> inputs_;
  std::map<std::string, std::string> absolute_names_;
  NameList remarks_;
};

}  // namespace

std::unique_ptr<const Knowledge> known_units(const Toolkit& toolkit, const Dataset& data,
                                             std::size_t target) {
  return std::make_unique<KnownUnits>(toolkit, data, target);
}

}  // namespace lawsmith::core
