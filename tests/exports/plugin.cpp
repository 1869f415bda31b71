// A researcher's operators of each sort, and an exporter.
#include <cmath>
#include <lawsmith/notation.hpp>
#include <lawsmith/operator.hpp>

struct Gnuplot : lawsmith::Exporter {
  [[nodiscard]] std::string write(const lawsmith::ExportedModel& model) const override {
    const lawsmith::Notation notation{
        .format = "gnuplot",
        .forms = {{"add", "$1 + $2"}, {"mul", "$1*$2"}, {"pow", "$1**$2"}, {"sin", "sin($1)"}}};
    const auto names = lawsmith::identifiers(model.language.variables(), "pi", model, notation);
    return lawsmith::write_formula(model, notation, names).value;
  }
};

LAWSMITH_PLUGIN(plugin) {
  plugin.add<Gnuplot>("gnuplot", "An expression to plot.");
  plugin.add_operator("softsign", [](auto x) { return x / (1 + abs(x)); });
  plugin.add_operator("formless", [](double x) { return x + 1; });
  plugin.add_operator("miswritten", [](double x) { return x; }, "", {}, {{"c", "$2"}});

  lawsmith::Forms forms;
  for (const char* format : {"c", "numpy", "sympy", "torch", "jax", "julia", "excel", "latex"})
    forms[format] = "$1*$1 - $2";
  forms["c"] = "fma($1, $1, -$2)";
  plugin.add_operator(
      "excess", [](double x, double y) { return x * x - y; }, "", {}, forms);
}
