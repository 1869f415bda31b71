// Losses, weights and budgets, through the real program.

#include "tables.hpp"

namespace lawsmith::test {

TEST_CASE("under each loss, the stated loss is the weighted loss of predict") {
  const Workspace here;
  const Simulation simulation{.law = "2.5*a^(3/2)/b", .rows = 60, .relative_noise = 0.01};
  const Measurements data = simulation.draw();
  for (const std::string name : {"mse", "mae", "huber", "log_cosh", "quantile", "relative",
                                 "epsilon_insensitive", "logarithmic", "gaussian", "poisson"}) {
    CAPTURE(name);
    const auto row = chosen_row(fit_table(
        here, simulation.csv(),
        {"--set", "loss=" + name, "--set", "data.weights=d", "--set", "select=accuracy"}));
    const std::vector<double> values = predicted(here);
    std::vector<double> losses(data.rows);
    bundled<Loss>(name)->values({values, {data.target.data(), data.rows}, {}}, losses);
    double sum = 0;
    double weight = 0;
    for (std::size_t i = 0; i < data.rows; ++i) {
      sum += data.inputs[3][i] * losses[i];
      weight += data.inputs[3][i];
    }
    CHECK(std::abs(row["loss"].get<double>() - sum / weight) <= 1e-9 * sum / weight);
    CHECK(row["r2"] > 0.9);
  }
}

TEST_CASE("a constant moves away from zero, and a row of weight 0 does not pull it") {
  const Workspace here;
  const auto result =
      fit_table(here, "x,w,y\n1,1,2\n2,1,4\n3,0,100\n",
                {"--set", "data.weights=w", "--set", "guesses=[0.0*x]", "--set", "fitters=[]"});
  CHECK(chosen_formula(result) == "2.0*x");
}

TEST_CASE("every selector works when the likelihood is negative") {
  const Workspace here;
  const std::string table = Simulation{.law = "2.5*a^(3/2)/b", .additive_noise = 1e-4}.csv();
  for (const std::string selector : {"description_length", "best", "score", "accuracy"}) {
    CAPTURE(selector);
    const auto row = chosen_row(fit_table(
        here, table, {"--set", "loss.gaussian.sigma=7e-4", "--set", "select=" + selector}));
    CHECK(row["loss"] < -5);
    CHECK(row["score"] > 0);
  }
}

TEST_CASE("a class loss states no R2 or RMSE for its scores") {
  const Workspace here;
  const Simulation simulation{"greater(a, b)"};
  const Measurements data = simulation.draw();
  for (const std::string loss : {"logistic", "hinge"}) {
    const auto row = chosen_row(fit_table(here, simulation.csv(), {"--set", "loss=" + loss}));
    CHECK(row["r2"].is_null());
    CHECK(row["rmse"].is_null());
    const std::vector<double> scores = predicted(here);
    std::size_t right = 0;
    for (std::size_t i = 0; i < data.rows; ++i)
      right += (scores[i] > 0) == (data.target[i] > 0) ? 1 : 0;
    CHECK(right >= 190);
  }
}

TEST_CASE("counts that are mostly zero get their mean") {
  const Workspace here;
  CHECK(chosen_formula(fit_table(here, "y\n0\n0\n0\n0\n6\n", {"--set", "loss=poisson"})) == "1.2");
}

TEST_CASE("a run says when its loss cannot tell formulas apart") {
  const Workspace here;
  here.write("t.csv", Simulation{"0.001*a"}.csv());
  const std::string note = "cannot rank formulas";
  const Words words{"fit", "t.csv", "--evaluations", "1000", "--set", "loss=epsilon_insensitive"};
  check_holds(here.run(words).err, note);
  here.write("t.csv", Simulation{"a"}.csv());
  CHECK(here.run(words).err.find(note) == std::string::npos);
}

TEST_CASE("one seed gives one front on any number of threads") {
  const Workspace here;
  const std::string table = Simulation{.law = "a*sin(b) + c", .additive_noise = 0.01}.csv();
  const auto front = [&](const char* threads) {
    return fit_table(here, table, {"--seed", "3", "--threads", threads})["targets"];
  };
  const auto alone = front("1");
  CHECK(front("2") == alone);
  CHECK(front("8") == alone);
}

TEST_CASE("guesses are no longer fitted once the time is up") {
  const Workspace here;
  const auto result =
      fit_table(here, Simulation{"2*a"}.csv(), {"--time", "1e-9", "--set", "guesses=[1.9*a]"});
  CHECK(result["stopped"] == "budget");
  CHECK(chosen_formula(result) == "1.9*a");
}

TEST_CASE("results keep to the operators and the constraints") {
  const Workspace here;
  CHECK(chosen_formula(
            fit_table(here, Simulation{"a*a"}.csv(), {"--set", "operators=[add, mul]"})) == "a*a");
  CHECK(chosen_formula(fit_table(here, Simulation{"exp(a + b)"}.csv(),
                                 {"--set", "constraints.arguments.exp=[1]", "--set",
                                  "guesses=[exp(a)*exp(b)]"})) == "exp(a)*exp(b)");
}

}  // namespace lawsmith::test
