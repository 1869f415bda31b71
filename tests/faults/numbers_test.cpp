// Tables whose scale, digits or names have tripped formula fitters.
#include "tables.hpp"

namespace lawsmith::test {

TEST_CASE("single precision never reaches a result") {
  const Workspace here;
  const auto result = fit_table(here, "x,y\n16777217,1\n16777219,3\n16777221,5\n");
  CHECK(chosen_row(result)["loss"] == 0);
  CHECK(predicted(here) == std::vector<double>{1, 3, 5});
}

TEST_CASE("a root has no hidden absolute value") {
  const Workspace here;
  const auto result = fit_table(here, "x,y\n-4,2\n-1,1\n1,1\n4,2\n",
                                {"--set", "guesses=[sqrt(x), x^0.5]", "--set", "fitters=[]"});
  CHECK(front_of(result).size() == 1);
  CHECK(chosen_formula(result) == "1.5");
}

TEST_CASE("a constant keeps the digits that the fit needs") {
  const Workspace here;
  const auto result = fit_table(
      here, "x,y\n1000001,0.75\n1000002,1.75\n1000003,2.75\n1000004,3.75\n1000005,4.75\n");
  CHECK(chosen_formula(result) == "x - 1000000.25");
}

TEST_CASE("a constant keeps no more digits than the fit needs, though the loss has a kink") {
  const Workspace here;
  for (const std::string loss : {"mae", "quantile", "epsilon_insensitive"}) {
    const std::string formula = chosen_formula(fit_table(
        here, Simulation{"2.5*a^(3/2)/b"}.csv(),
        {"--set", "loss=" + loss, "--set", "fitters=[]", "--set", "guesses=[1.0*a^1.1*b^-0.5]"}));
    CAPTURE(loss, formula);
    CHECK(formula.starts_with("2.5"));
    CHECK(formula.size() < 30);
  }
}

TEST_CASE("a column may have the name of a constant or a function") {
  const Workspace here;
  std::string table = Simulation{"2*a*b^2/c"}.csv();
  table.replace(0, table.find('\n'), "pi,exp,gamma,E,lambda");
  CHECK(chosen_formula(fit_table(here, table)) == "2*`pi`*`exp`^2/`gamma`");
  here.write("t.csv", "gamma,exp,pi\n4,3,10\n");
  CHECK(predicted(here) == std::vector<double>{45});
}

TEST_CASE("names that differ only in punctuation stay apart") {
  const Workspace here;
  std::string table = Simulation{"a/b"}.csv();
  table.replace(0, table.find('\n'), "flow rate,flow_rate,θ,d,y");
  fit_table(here, "\xEF\xBB\xBF" + table);
  here.write("t.csv", "flow_rate,flow rate\n4,10\n");
  CHECK(predicted(here) == std::vector<double>{2.5});
  here.refuses({"predict", "r", here.write("u.csv", "flow_rate\n4\n")}, {"'flow rate'"});
}

TEST_CASE("a law is the same at every scale") {
  const Workspace here;
  for (const std::string loss : {"mse", "mae", "relative", "logarithmic"}) {
    for (const std::string factor : {"3e+30", "3e-30", "3e+200", "3e-200"}) {
      CAPTURE(loss);
      const std::string law = factor + "*a^2";
      CHECK(chosen_formula(fit_table(here, Simulation{law}.csv(), {"--set", "loss=" + loss})) ==
            law);
    }
  }
  const Simulation tiny{.law = "3*a^2", .lowest = 1e-19, .highest = 5e-19};
  CHECK(chosen_formula(fit_table(here, tiny.csv())) == "3*a^2");
}

TEST_CASE("a degenerate table gives the simplest answer") {
  const Workspace here;
  const auto gives = [&](const std::string& table, const std::string& formula) {
    const auto result = fit_table(here, table);
    CHECK(chosen_formula(result) == formula);
    CHECK(result["stopped"] == "exact");
    CHECK(result.dump().find("null") == std::string::npos);
  };
  gives("x,y\n1,4.25\n2,4.25\n3,4.25\n", "4.25");
  gives("x,y\n1,0\n2,0\n3,0\n", "0.0");
  gives("x,y\n2,3.7\n", "3.7");
  gives("c,x,y\n7,1,2\n7,2,4\n7,3,6\n7,5,10\n7,8,16\n", "2*x");
  gives("x,z,y\n1,1,2\n2,2,4\n3,3,6\n5,5,10\n8,8,16\n", "2*x");
}

TEST_CASE("a formula that is undefined on one row never enters the front") {
  const Workspace here;
  const auto result = fit_table(here, "x,y\n-1,-1\n0,0\n1,1\n2,0.5\n",
                                {"--set", "guesses=[log(x), 1/x, x/x]", "--set", "fitters=[]"});
  CHECK(front_of(result).size() == 1);
  CHECK(chosen_row(result)["fitter"] == "constant");
}

TEST_CASE("where no input varies, the best constant ends the search") {
  const Workspace here;
  for (const char* table : {"y\n1\n2\n4.5\n", "c,y\n7,1\n7,2\n7,4.5\n"}) {
    const auto result = fit_table(here, table);
    CHECK(result["stopped"] == "converged");
    CHECK(result["evaluations"] < 100);
    CHECK(front_of(result).back()["formula"] == "2.5");
  }
}

TEST_CASE("predictions whose sum overflows still have a loss") {
  const Workspace here;
  CHECK(chosen_formula(fit_table(here, Simulation{"3e+305*a^2"}.csv(), {"--set", "loss=mae"})) ==
        "3e+305*a^2");
}

TEST_CASE("a run that finds no formula fails") {
  const Workspace here;
  const Outcome outcome = here.run(
      {"fit", "law.csv", "--set", "fitters=[]", "--set", "complexity.weighted.constant=99"});
  CHECK(outcome.status == 1);
  check_holds(outcome.err, "error: no formula");
}

}  // namespace lawsmith::test
