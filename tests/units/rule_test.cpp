#include <cmath>

#include "lawsmith/dimensionless_groups.hpp"
#include "lawsmith/error.hpp"
#include "lawsmith/evaluator.hpp"
#include "lawsmith/text.hpp"
#include "lawsmith/variation.hpp"
#include "support/catch.hpp"
#include "support/simulated.hpp"

using namespace lawsmith;
using namespace lawsmith::test;

namespace {

Unit unit(const std::string& text) { return bundled<UnitSystem>("udunits")->parse(text); }

/// The inputs' units, and then the target's; "?" for none.
ColumnUnits columns(const std::vector<std::string>& texts, bool dimensionless_constants = false) {
  ColumnUnits units{.dimensionless_constants = dimensionless_constants};
  for (const std::string& text : texts)
    units.inputs.push_back(text == "?" ? std::nullopt : std::optional(unit(text)));
  units.target = units.inputs.back();
  units.inputs.pop_back();
  return units;
}

Language with_definitions() {
  std::vector<Operator> known = bundled_operators();
  Plugin plugin;
  plugin.add_operator("hypotenuse", [](auto x, auto y) { return sqrt(x * x + y * y); });
  plugin.add_operator("bell", [](auto x) { return exp(-0.5 * x * x); });
  plugin.add_operator("ramp", [](auto x) { return where(x > 0, x, 0); });
  for (const Component& each : plugin.components())
    known.push_back(
        *std::static_pointer_cast<const Operator>(each.make(Settings(each.parameters))));
  return {known, {"add", "sub", "mul", "div", "pow", "sqrt", "exp", "sin"}, {"a", "b", "c", "d"}};
}

struct Checker {
  explicit Checker(ColumnUnits units) : rule(language, std::move(units)) {}
  [[nodiscard]] bool allows(const std::string& text) const {
    return rule.allows(parse(text, language));
  }
  [[nodiscard]] std::string mended(const std::string& text) const {
    const auto formula = rule.mended(parse(text, language));
    return formula ? print(*formula, language) : "nothing";
  }
  [[nodiscard]] NameList units_in(const std::string& text) const {
    return rule.constant_units(parse(text, language));
  }

  Language language = with_definitions();
  UnitConsistency rule;
};

}  // namespace

TEST_CASE("Units are read as people write them") {
  const std::vector<std::pair<std::string, std::string>> same = {
      {"m/s^2", "m s-2"},
      {"m/s2", "m.s-2"},
      {"m/s²", "m·s⁻²"},
      {"m/s**2", "meters per second/s"},
      {"N m", "J"},
      {"Nm", "N*m"},
      {"N-m", "kg m2 s-2"},
      {"µm", "1e-6 m"},
      {"μm", "um"},
      {"%", "0.01"},
      {"-", "1"},
      {"rad", "1"},
      {"deg", "°"},
      {"rpm", "360 degree/min"},
      {"°C", "K"},
      {"deg C", "degC"},
      {"(degC)/(min)", "K/(60 s)"},
      {"J/(kg K)", "J/kg/K"},
      {"m^0.5", "(m^3)^(1/6)"},
      {"mph", "mile/h"},
      {"kWh", "3.6 MJ"},
      {"mM", "mol/m3"},
      {"/s", "Hz"},
      {"10^3 m", "km"},
      {"pH", "1"},
      {"dB/km", "1/km"},
      {"lg(re 1 mW)", "1"},
      {"(m)/(days since 2000-01-01)", "m/d"},
      {"(-)/(s)", "s-1"},
      {"cmH2O", "0.01 m (cmH2O/cm)"}};
  for (const auto& [first, second] : same) {
    INFO(first << " and " << second);
    CHECK(Checker(columns({first, "?", "?", "?", second})).allows("a"));
    CHECK_FALSE(Checker(columns({first, "?", "?", "?", "2 (" + second + ")"})).allows("a"));
  }
  CHECK(unit("°C").offset == 273.15);
  CHECK(std::abs(unit("degF").offset.value() - 459.67) < 1e-9);
  CHECK(unit("s since 1970-01-01").offset == 0);
  CHECK_FALSE(unit("degC/min").offset);
  for (const std::string text : {"", "furlongz", "J/kg K", "m^", "m^x", "(m", "m)", "0", "-1",
                                 "m^1e9", "m//s", "m^(1/0)", "€"}) {
    INFO(text);
    CHECK_THROWS_AS(unit(text), InputError);
  }
  CHECK_THROWS_AS(unit(std::string(100'000, '(')), InputError);
}

TEST_CASE("Any text is a unit or an input error") {
  const NameList parts = {"m", "s", "(", ")",  "/", "^", "2",       ".",     "-",
                          " ", "²", "@", "°C", "e", "*", " since ", "lg(re "};
  Random random{1};
  int read = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    std::string text;
    for (std::size_t left = 1 + random.below(6); left > 0; --left) text += random.pick(parts);
    try {
      for (const UnitFactor& factor : unit(text).factors) REQUIRE(factor.scale > 0);
      ++read;
    } catch (const InputError&) {
      continue;
    }
  }
  CHECK(read > 100);
}

TEST_CASE("Exponents and operators act on dimensions") {
  const Checker pendulum(columns({"m", "m/s^2", "s", "m", "s"}, true));
  for (const char* text :
       {"2*pi*sqrt(a/b)", "6.3*a^0.5*b^-0.5", "c*(a/d)^0.37", "c*(a/d)^(d/a)", "cbrt(c^3)",
        "max(c, 0)", "where(a, c, 2*c)", "c*less(a, d)", "c*sign(b)", "mod(c, sqrt(d/b))",
        "c*hypotenuse(a, d)/a", "c*bell(a/d)", "ramp(c)", "clamp(c, 0, sqrt(a/b))"}) {
    INFO(text);
    CHECK(pendulum.allows(text));
  }
  for (const char* text :
       {"2.0*sqrt(a)", "(a/b)^0.49", "c + 1.5", "c*sin(a)", "c^(a/d)", "max(c, a)", "c*less(a, b)",
        "hypotenuse(c, a)", "c*bell(a)", "floor(c)", "c*2^a", "1.5"}) {
    INFO(text);
    CHECK_FALSE(pendulum.allows(text));
    CHECK(pendulum.mended(text) == "nothing");
  }
}

TEST_CASE("A column without a unit has one unknown unit") {
  const Checker checker(columns({"m", "s", "?", "?", "m"}, true));
  CHECK(checker.allows("b*c + a"));
  CHECK(checker.allows("b*c + a*sin(d)"));
  CHECK_FALSE(checker.allows("b*c + a*sin(c)"));
  CHECK(Checker(columns({"m", "s", "?", "?", "m"})).units_in("1.5*c + 2.5*b") ==
        NameList{"", "m/s"});
}

TEST_CASE("Constants get units in the table's own symbols") {
  const Checker checker(columns({"mm", "min", "kg", "degC", "N"}));
  CHECK(checker.units_in("6.1*c^2/a^2") == NameList{"N mm^2/kg^2"});
  CHECK(checker.units_in("1.5*exp(-0.2*b) + 0.5*a^1.852") ==
        NameList{"N", "1/min", "N/mm^1.852", ""});
  CHECK(checker.units_in("1.5*c*(d + 273.15)") == NameList{"N/(kg degC)", "degC"});
  CHECK(Checker(columns({"kg", "m/s2", "1", "1", "N"})).units_in("0.5*a*b") == NameList{""});
}

TEST_CASE("Mending frees or inserts as few constants as it can") {
  const Checker checker(columns({"m", "s", "mm", "1", "m"}));
  CHECK(checker.mended("b^2/2") == "b^2/2.0");
  CHECK(checker.mended("b + a") == "1.0*b + a");
  CHECK(checker.mended("a + b*d") == "a + 1.0*b*d");
  CHECK(checker.mended("b + 2*b*d") == "1.0*(b + 2*b*d)");
  CHECK(checker.mended("a*bell(b)") == "a*bell(1.0*b)");

  const Checker strict(columns({"m", "degC", "mm", "K", "m"}, true));
  CHECK(strict.mended("a + c/1000") == "a + c/1000.0");
  CHECK(strict.units_in("a + c/1000.0") == NameList{"mm/m"});
  CHECK(strict.allows("a*(b + 273.15)/d"));
  CHECK_FALSE(strict.allows("a*b/273.15"));
}

TEST_CASE("Any formula can be mended, and keeps its values") {
  const Checker checker(columns({"m", "min", "mm/s", "?", "kg"}));
  const Measurements table = Simulation{.law = "a", .rows = 16}.draw();
  std::vector<const void*> inputs;
  for (const SharedColumn& column : table.inputs) inputs.push_back(column.data());
  Random random{5};
  const auto leaf = [](Random& draws) {
    return draws.chance(0.7)   ? variable(draws.below(4))
           : draws.chance(0.5) ? exact_number(2)
                               : free_number(0.7);
  };
  Variation variation(checker.language, leaf);
  for (int trial = 0; trial < 1000; ++trial) {
    Expression formula{leaf(random)};
    for (std::size_t left = random.below(12); left > 0; --left)
      variation.insert_node(formula, random);
    INFO(print(formula, checker.language));
    const auto mended = checker.rule.mended(formula);
    REQUIRE(mended);
    REQUIRE(checker.rule.allows(*mended));
    REQUIRE((*mended == formula) == checker.rule.allows(formula));
    const double before = evaluate(formula, checker.language, inputs, 1)[0];
    const double after = evaluate(*mended, checker.language, inputs, 1)[0];
    REQUIRE((before == after || (std::isnan(before) && std::isnan(after))));
  }
}

TEST_CASE("Any function of the groups is consistent") {
  const Bench bench(Simulation{.law = "a"}.draw());
  const UnitConsistency rule(bench.language, columns({"m", "m/s^2", "m/s", "m^3", "s"}, true));
  const std::vector<std::uint32_t> all = {0, 1, 2, 3};
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const auto groups = DimensionlessGroups::choose(rule, bench.regression, all,
                                                    rule.target_dimensions().value(), {seed}, 1);
    REQUIRE(groups);
    const auto places = groups->places();
    REQUIRE(places.size() == 2);
    const NameList& names = bench.language.variables();
    CHECK(rule.allows(groups->restore(
        bench.read("sin(" + names[places[0]] + ") + " + names[places[1]] + "^0.3"))));
  }
}
