#include <complex>

#include "examples.hpp"
#include "support/bundled.hpp"

namespace lawsmith::test {
namespace {

using Complex = std::complex<double>;

std::optional<Complex> read_complex(const std::string& text) {
  const auto value = bundled<ValueType>("complex")->parse(text);
  return value ? std::optional(value->as<Complex>()) : std::nullopt;
}

}  // namespace

TEST_CASE("complex numbers are read as the usual tools write them") {
  CHECK(read_complex("3+4i") == Complex(3, 4));
  CHECK(read_complex("3 - 4j") == Complex(3, -4));
  CHECK(read_complex("2.5") == Complex(2.5, 0));
  CHECK(read_complex("-1e3i") == Complex(0, -1000));
  CHECK(read_complex("(1e-2+2E+1j)") == Complex(0.01, 20));
  CHECK(read_complex("1-i") == Complex(1, -1));
  for (const auto* text : {"", "-", "3+4", "4i+3", "3+-4i", "--3", "3+4ii", "nan", "inf", "1+infi",
                           "1e999i", "3 4i", "(3", "x"}) {
    CAPTURE(text);
    CHECK_FALSE(read_complex(text));
  }
}

TEST_CASE("complex constants print briefly, and read back to the same bytes") {
  const auto type = bundled<ValueType>("complex");
  CHECK(type->print(Constant::of(Complex(3, -4))) == "3-4i");
  CHECK(type->print(Constant::of(Complex(2.5, 0))) == "2.5");
  CHECK(type->print(Constant::of(Complex(0, 0.001))) == "0.001i");
  Random random{1};
  for (int i = 0; i < 1000; ++i) {
    const Constant drawn = type->draw(random);
    for (const Constant& value :
         {drawn, type->mutate(drawn, 1, random), Constant::of(-drawn.as<Complex>())}) {
      REQUIRE(type->parse(type->print(value)) == value);
    }
  }
}

TEST_CASE("the example recovers a circuit's impedance, and predicts beyond the table") {
  const Workspace workspace;
  const auto result =
      workspace.result({"run", example("objectives/impedance.yaml"), "--out", "run"});
  CHECK(result["stopped"] == "exact");
  CHECK(chosen_row(result)["complexity"] == 7);
  CHECK(chosen_formula(result).size() < 40);

  workspace.write("new.csv", "w,note\n1e7,a\nNA,b\n500+20j,c\n");
  const Outcome outcome = workspace.run({"predict", "run", "new.csv"});
  const Words lines = body_of(outcome.out);
  REQUIRE(lines.size() == 3);
  const auto law = [](Complex w) { return 20.0 + 250.0 / (1.0 + Complex(0, 1e-3) * w); };
  CHECK(std::abs(read_complex(lines[0]).value() - law(1e7)) < 1e-9);
  CHECK(lines[1] == "nan");
  CHECK(std::abs(read_complex(lines[2]).value() - law({500, 20})) < 1e-9);
  check_holds(outcome.err, "1 of 3 rows without a prediction");
}

TEST_CASE("complex fits have weights and gaps, and state the loss of the printed constants") {
  const Workspace workspace;
  workspace.write("t.csv", "w,z\n1,1+2i\n3,5-2j\n0,100\n2,NA\n");
  const auto result = workspace.result({"fit", "t.csv", "--set", "values=complex", "--set",
                                        "data.weights=w", "--evaluations", "100"});
  CHECK(result["rows"] == 2);
  CHECK(chosen_formula(result) == "{4-1i}");
  CHECK(chosen_row(result)["loss"] == 6);
}

TEST_CASE(
    "a complex guess is fitted under each loss, also through a function that is not analytic") {
  const Workspace workspace;
  const auto type = bundled<ValueType>("complex");
  std::string csv = "z,y\n";
  Random random{2};
  for (int row = 0; row < 1500; ++row) {
    const Complex z{random.normal(), random.normal()};
    const Complex y = Complex(2, -3) * std::exp(std::conj(Complex(0.5, 0.25) * z));
    csv += type->print(Constant::of(z)) + ',' + type->print(Constant::of(y)) + '\n';
  }
  workspace.write("t.csv", csv);
  workspace.write("e.yaml",
                  "data: {file: t.csv}\nvalues: complex\noperators: [mul, exp, conj]\n"
                  "guesses: ['1*exp(conj({0.3}*z))']\nfitters: []\n");
  for (const std::string loss : {"mse", "mae", "relative"}) {
    const auto result = workspace.result({"run", "e.yaml", "--set", "loss=" + loss});
    CHECK(chosen_formula(result) == "{2-3i}*exp(conj({0.5+0.25i}*z))");
    CHECK(result["stopped"] == "exact");
  }
}

TEST_CASE("the defaults are cut to what a value type has") {
  const Workspace workspace;
  const auto result = workspace.result({"fit", example("objectives/impedance.csv"), "--set",
                                        "values=complex", "--evaluations", "2000"});
  check_holds(result["operators"].dump(), "\"exp\"");
  CHECK(result["operators"].dump().find("asin") == std::string::npos);
  check_holds(result["notes"].dump(), "'lsrf5' is skipped");
}

TEST_CASE("what does not suit a value type is refused, with the remedy") {
  const Workspace workspace;
  const std::string table = example("objectives/impedance.csv");
  workspace.refuses({"fit", table}, {"line 2", "'Z'", "values: complex"});
  workspace.refuses({"fit", table, "--set", "values=compex"}, {"Did you mean 'complex'"});
  const auto refuses = [&](const std::string& setting, const Words& parts) {
    workspace.refuses({"fit", table, "--set", "values=complex", "--set", setting}, parts);
  };
  refuses("operators=[add, asin]", {"'asin'", "complex"});
  refuses("loss=huber", {"'huber'", "complex"});
  refuses("objective={monotonic: {rising: [w]}}", {"'monotonic'", "real numbers"});
  workspace.write("typo.csv", "x,z\n1,1+2i\n2,3+4k\n3,5i\n");
  workspace.refuses({"fit", "typo.csv", "--set", "values=complex"}, {"line 3", "'3+4k'"});
}

TEST_CASE("evolution finds a formula over strings, a type from outside the tree") {
  const Workspace workspace;
  set_up_plugin_example(workspace, "strings");
  const auto result = workspace.result({"run", "experiment.yaml", "--out", "run"});
  CHECK(result["stopped"] == "exact");
  CHECK(chosen_row(result)["loss"] == 0);

  workspace.write("new.csv", "colour,tree\nmauve,\"fir, old\"\n=,x\n");
  workspace.refuses({"predict", "run", "new.csv"}, {"'string'", "--plugin"});
  const Outcome outcome = workspace.run({"predict", "run", "new.csv", "--plugin", "build"});
  CHECK(body_of(outcome.out) == Words{"\"m-fir, old.txt\"", "'=-x.txt"});
}

}  // namespace lawsmith::test
