#include <algorithm>
#include <cmath>

#include "support/simulated.hpp"
#include "support/workspace.hpp"

using namespace lawsmith::test;

namespace {

const std::string dimensionless = "constraints.dimensionless_constants=true";

/// The command that fits t.csv, in which a, b, c and d give y.
Words fit(const std::string& units, const Words& settings = {}) {
  Words words = {"fit", "t.csv", "--evaluations", "400000", "--set", "data.units=" + units};
  for (const std::string& each : settings) words.insert(words.end(), {"--set", each});
  return words;
}

nlohmann::json search(const Simulation& table, const std::string& units,
                      const Words& settings = {}) {
  const Workspace here;
  here.write("t.csv", table.csv());
  return here.result(fit(units, settings));
}

Words constant_units(const nlohmann::json& row) {
  Words units;
  for (const auto& constant : row.value("constants", nlohmann::json::array()))
    units.push_back(constant.value("unit", ""));
  return units;
}

}  // namespace

TEST_CASE("The example finds the gas law, and prints the units of its constants") {
  const Outcome outcome = Workspace().run(
      {"run", LAWSMITH_SOURCE_DIR "/examples/science/units.yaml", "--evaluations", "300000"});
  check_holds(outcome.out, "p = 8.3");
  check_holds(outcome.out, "*n*(T + 27");
  check_holds(outcome.out, " kPa L/(mol °C)\n");
}

TEST_CASE("A period comes from a length and an acceleration") {
  const std::string units = "{a: m, b: m/s^2, c: kg, d: '1', y: s}";
  for (const Words& settings : {Words{}, Words{dimensionless}})
    CHECK(chosen_formula(search({.law = "2*pi*sqrt(a/b)"}, units, settings)) == "2*pi*sqrt(a/b)");
}

TEST_CASE("Dimensionless constants still convert and shift") {
  const auto mixed =
      search({.law = "a/1000 + 60*b*c"}, "{a: mm, b: m/s, c: min, d: kg, y: m}", {dimensionless});
  CHECK(mixed["stopped"] == "exact");
  CHECK(constant_units(chosen_row(mixed)).size() == 2);

  const auto from_celsius =
      search({.law = "a*b*(c + 273.15)/d"}, "{a: mol, b: J/(mol K), c: degC, d: L, y: kPa}",
             {dimensionless});
  CHECK(chosen_formula(from_celsius) == "a*b*(c + 273.15)/d");

  const auto to_celsius = search({.law = "c*d/(a*b) - 273.15"},
                                 "{a: mol, b: J/(mol K), c: kPa, d: L, y: degC}", {dimensionless});
  CHECK(chosen_formula(to_celsius) == "c*d/(a*b) - 273.15");
  CHECK(constant_units(chosen_row(to_celsius)) == Words{"degC"});
}

TEST_CASE("Each power-law fitter finds real exponents of dimensionless groups") {
  for (const std::string fitter : {"lsrf5", "projection"}) {
    INFO(fitter);
    const auto result =
        search({.law = "0.7*d*(a*b/c)^0.837", .relative_noise = 0.001},
               "{a: m/s, b: m, c: m2/s, d: N, y: N}", {dimensionless, "fitters=[" + fitter + "]"});
    CHECK(chosen_row(result)["r2"] > 0.9999);
    CHECK(constant_units(chosen_row(result)) == Words{"", ""});
  }
}

TEST_CASE("A true law is kept when it needs a coefficient for its unit") {
  const auto row = chosen_row(search({.law = "a*b"}, "{a: m, b: kg, y: s}"));
  CHECK(row["formula"] == "1.0*a*b");
  CHECK(constant_units(row) == Words{"s/(m kg)"});
}

TEST_CASE("Faults in units are named with their place") {
  const Workspace here;
  here.write("t.csv", Simulation{.law = "a*b"}.csv());
  here.write("e.yaml", "data:\n  file: t.csv\n  units:\n    a: metr\n");
  here.refuses({"run", "e.yaml"}, {"e.yaml:4:8", "'metr' of 'a'"});
  here.refuses(fit("{a: J/kg K}"), {"J/(kg K)"});
  here.refuses(fit("{a: m, b: m, c: s, d: s, y: kg}", {dimensionless}),
               {"no product of powers", "'kg'"});
  check_holds(here.result(fit("{a: C}"))["notes"].dump(), "coulomb");
}

TEST_CASE("A search may start with an empty front") {
  const auto result = search({.law = "a*b"}, "{a: m, y: kg}", {dimensionless});
  CHECK(chosen_formula(result) == "a*b");
}

TEST_CASE("Units combine with several targets, a template and resume") {
  const Simulation table{.law = "2.5*a*exp(-0.3*b)", .rows = 60};
  const std::string units = "{a: mm, b: min, c: kg, d: degC, y: N}";
  const auto formed = search(table, units, {"template=f(a)*exp(g(b))"});
  CHECK(constant_units(chosen_row(formed)) == Words{"N/mm", "1/min"});

  const auto both = search(table, units, {"data.target=[c, y]", "validation.share=0.2"});
  CHECK(constant_units(both["targets"][0]["front"][0]) == Words{"kg"});
  const auto& second = both["targets"][1];
  CHECK(constant_units(second["front"][second["chosen"].get<std::size_t>()]) ==
        Words{"N/mm", "1/min"});

  const Workspace here;
  here.write("t.csv", Simulation{.law = "a*sin(b/c)", .additive_noise = 0.1}.csv());
  const auto run = [&](const std::string& evaluations, const std::string& folder) {
    return here.result({"fit", "t.csv", "--set", "data.units={a: m, b: s, c: s, d: m/s, y: m}",
                        "--set", "budget.stop_early=false", "--evaluations", evaluations, "--out",
                        folder});
  };
  const auto straight = run("120000", "straight");
  run("60000", "halted");
  CHECK(here.result({"resume", "halted", "--evaluations", "120000"})["targets"] ==
        straight["targets"]);
}
