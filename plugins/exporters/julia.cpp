#include "code.hpp"
#include "formats.hpp"

namespace lawsmith::exporters {
namespace {

constexpr std::string_view julia_words =
    "abstract baremodule begin break catch const continue do else elseif end export false finally "
    "for function global if import in isa let local macro module mutable outer primitive public "
    "quote return struct true try type using where while Dict DomainError float rethrow string";

Notation julia_notation() {
  // Julia keeps these in a package, but ships the C library that has them.
  const auto from_libm = [](std::string_view name) {
    return fmt::format("ccall((:{}, \"libopenlibm\"), Float64, (Float64,), $1)", name);
  };
  FormTable forms =
      with_usual_forms({{"pow", "isnan($1) || isnan($2) ? NaN : $1^$2"},
                        {"cbrt", "cbrt($1)"},
                        {"sinc", "$1 == 0 ? 1.0 : sin($1)/$1"},
                        {"erf", from_libm("erf")},
                        {"erfc", from_libm("erfc")},
                        {"gamma", from_libm("tgamma")},
                        {"abs", "abs($1)"},
                        {"sign", "sign($1)"},
                        {"relu", "max($1, 0.0)"},
                        {"round", "round($1)"},
                        {"mod", "mod($1, $2)"},
                        {"min", "min($1, $2)"},
                        {"max", "max($1, $2)"},
                        {"clamp", "min(max($1, $2), $3)"},
                        {"where", "isnan($1) || isnan($2) || isnan($3) ? NaN : $1 > 0 ? $2 : $3"}},
                       "^");
  add_conditions(forms, "isnan($1) || isnan($2) ? NaN : Float64({})", "$1 > 0 && $2 > 0",
                 "$1 > 0 || $2 > 0");
  return {.format = "julia",
          .forms = forms,
          .plain_power = "$1^$2",
          .pi = "Float64(pi)",
          .infinity = "Inf",
          .nan = "NaN",
          .assignment = "$1 = $2"};
}

struct JuliaExporter : Exporter {
  [[nodiscard]] std::string write(const ExportedModel& model) const override {
    const Notation notation = julia_notation();
    const Signature signature(model, notation, julia_words);
    const WrittenFormula formula = write_formula(model, notation, signature.variables);

    std::string tables;
    NameList lines;
    for (const std::string& input : signature.inputs)
      lines.push_back(fmt::format("{0} = float({0})", input));
    if (!signature.label.empty()) {
      tables = fmt::format("_categories = Dict(\n{})\n\n",
                           category_rows(model, notation, "    {} => Float64[{}],\n"));
      lines.push_back(fmt::format("_values = _categories[string({})]", signature.label));
    }
    for (std::size_t i = 0; i < signature.constants.size(); ++i)
      lines.push_back(fmt::format("{} = _values[{}]::Float64", signature.constants[i], i + 1));
    // A NaN anywhere in a formula makes all of it NaN, so one handler serves every operator.
    return fmt::format(R"({}{}function model({})
{}    try
{}        return {}
    catch _error
        _error isa DomainError || rethrow()
        return NaN
    end
end
)",
                       tables, describe(model, signature, "#"), joined(signature.arguments),
                       indented(lines, 4), indented(formula.assignments, 8), formula.value);
  }
};

}  // namespace

void add_julia(Plugin& plugin) {
  plugin.add<JuliaExporter>("julia", "A Julia function of numbers, which needs no package.");
}

}  // namespace lawsmith::exporters
