#include "support/simulated.hpp"
#include "support/workspace.hpp"

namespace lawsmith::test {
namespace {

/// What the stage alone makes of one guess.
std::string simplified(const Simulation& table, const std::string& guess,
                       const std::string& more = "fitters: [simplification]") {
  const Workspace here;
  here.write("t.csv", table.csv());
  here.write("e.yaml", "data: {file: t.csv}\nguesses: ['" + guess + "']\n" + more + "\n");
  return chosen_formula(here.result({"run", "e.yaml"}));
}

TEST_CASE("A guess comes out as a person would write it") {
  CHECK(simplified({"a*b/(4*pi*c^2)"}, "((a * 0.0795775) / (c * c)) * b + 1e-17") ==
        "a*b/(4*pi*c^2)");
  CHECK(simplified({"a + b"}, "exp(log(a))*1.1 + b*c/c + 0.01*sin(d)") == "a + b");
}

TEST_CASE("Equal coefficients are written once") {
  CHECK(simplified({"8.314*(a + sin(b))"}, "8.0*a + 9.0*sin(b)") == "8.314*(a + sin(b))");
}

TEST_CASE("A square that was multiplied out is put together again") {
  const std::string result = simplified({"(a - b)^2"}, "1.1*a^2 - 1.9*a*b + 0.9*b^2");
  CHECK((result == "(a - b)^2" || result == "(b - a)^2"));
}

TEST_CASE("A constant is not rounded further than the noise explains") {
  const std::string result = simplified({.law = "a^2.03", .relative_noise = 0.001}, "a^2.0");
  CHECK(result.find("a^2.03") != std::string::npos);
  CHECK(simplified({.law = "a^2", .relative_noise = 0.05}, "1.1*a^2.1") == "a^2");
}

TEST_CASE("A rewrite cannot break a constraint") {
  const std::string limit = "fitters: [simplification]\nconstraints: {arguments: {exp: [1]}}";
  CHECK(simplified({"exp(a)*exp(b)"}, "exp(a)*exp(b)", limit) == "exp(a)*exp(b)");
}

TEST_CASE("A guess of thousands of terms does not hold up the run") {
  std::string guess = "a";
  for (int k = 2; k < 1500; ++k) guess += " + sin(" + std::to_string(k) + "*a)";
  CHECK(simplified({"a*b"}, guess, "constraints: {max_size: any}\nbudget: {evaluations: 100000}") ==
        "a*b");
}

TEST_CASE("A rewritten formula is scored again") {
  const Workspace here;
  here.write("t.csv", "x,y\n0,1\n1,2\n2,3\n3,4\n4,5\n");
  here.write("e.yaml", "data: {file: t.csv}\nguesses: ['x/x + x']\nfitters: [simplification]\n");
  const auto row = chosen_row(here.result({"run", "e.yaml"}));
  CHECK(row["formula"] == "x + 1");
  CHECK(row["loss"] == 0);
}

}  // namespace
}  // namespace lawsmith::test
