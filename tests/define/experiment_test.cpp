#include <cmath>

#include "support/workspace.hpp"

namespace lawsmith::test {
namespace {

constexpr const char* elu_library = LAWSMITH_BUILD_DIR "/tests/define/elu.so";

Words running(const Workspace& here, const std::string& settings) {
  here.write("e.yaml", settings + "\ndata: {file: law.csv}\nbudget: {evaluations: 20000}");
  return {"run", "e.yaml"};
}

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

}  // namespace

TEST_CASE("a defined operator is found, and the run keeps it") {
  const Workspace here;
  const std::string settings =
      "define:\n  steep(x): x^(3/2)\n  ratio(x, y): steep(x)/y\noperators: [mul, ratio]\n"
      "fitters: [evolutionary]";
  const auto result = here.result(running(here, settings) + Words{"--out", "r"});
  check_holds(chosen_formula(result), "ratio(");
  CHECK(result["operators"] == Words{"mul", "ratio"});
  here.write("new.csv", "a,b\n4,2\n");
  CHECK(std::abs(predictions(here.run({"predict", "r", "new.csv"})).at(0) - 10) < 1e-9);
  CHECK(chosen_formula(here.result({"run", "r/experiment.yaml"})) == chosen_formula(result));
}

TEST_CASE("defined operators join the default list, and constraints can name them") {
  const Workspace here;
  const Words operators = here.result(running(
      here,
      "define: {gauss(x): exp(-x^2)}\nconstraints: {nested: {gauss: {gauss: 0}}}"))["operators"];
  CHECK(operators.front() == "add");
  CHECK(operators.back() == "gauss");
}

TEST_CASE("a definition may use a plugin's kernels, which predict then asks for") {
  const Workspace here;
  const std::string settings =
      "define: {f(x): elu(x)^(3/2)}\noperators: [mul, div, f]\n"
      "guesses: [1.0*f(a)/b]\nfitters: []";
  here.result(running(here, settings) + Words{"--plugin", elu_library, "--out", "r"});
  here.write("new.csv", "a,b\n4,2\n");
  here.refuses({"predict", "r", "new.csv"}, {"'elu'", "--plugin"});
  const auto values = predictions(here.run({"predict", "r", "new.csv", "--plugin", elu_library}));
  CHECK(std::abs(values.at(0) - 10) < 1e-9);
}

TEST_CASE("a faulty definition is refused with its place") {
  const Workspace here;
  const auto refuses = [&](const std::string& items, const Words& parts) {
    here.refuses(running(here, "define:\n  " + items), parts);
  };
  refuses("f(x): 1 + f(x)", {"e.yaml:2:9", "uses itself"});
  refuses("f(x): -g(x)\n  g(x): -f(x)", {"e.yaml:2:9", "'g', which comes later"});
  refuses("exp(x): x + 1", {"e.yaml:2:3", "'exp' is taken"});
  refuses("f(x): -x\n  f(x, y): x*y", {"e.yaml:3:3", "'f' is taken"});
  refuses("f(x): expp(x)", {"e.yaml:2:9", "Did you mean 'exp'?"});
  refuses("f(x): x*a", {"e.yaml:2:9", "'a'"});
  refuses("f(x): x", {"e.yaml:2:9", "at least one operator"});
  refuses("f: x + 1", {"e.yaml:2:3", "name(x, y)"});
  refuses("f(): 1 + 1", {"e.yaml:2:3", "not a name"});
  refuses("f(x, x): x + 1", {"e.yaml:2:3", "two arguments"});
  refuses("f(x): [x]", {"e.yaml:2:9", "text"});
  refuses("gauss(x): -x\noperators: [gaus]", {"e.yaml:3:13", "Did you mean 'gauss'?"});

  std::string doubling = "f0(x): x*x";
  for (int i = 1; i < 60; ++i) {
    const std::string inner = "f" + std::to_string(i - 1);
    doubling += "\n  f" + std::to_string(i) + "(x): " + inner;
    doubling += "(" + inner + "(x))";
  }
  refuses(doubling, {"e.yaml:6:10", "'f4'", "more than 2000 nodes"});
}

TEST_CASE("a formula loss reads other columns, row by row") {
  // More rows than a block, and one with a gap. The best constant is the mean weighted by `w`.
  const Workspace here;
  std::string table = "x,y,w\n1,5,\n";
  double sum = 0;
  double weight = 0;
  for (int row = 0; row < 2500; ++row) {
    const int y = row / 100;
    const int w = 1 + row / 300;
    table += "1," + std::to_string(y) + ',' + std::to_string(w) + '\n';
    sum += w * y;
    weight += w;
  }
  here.write("law.csv", table);
  const Words words =
      running(here, "define: {cost(e): e^2}\nloss: {formula: w*cost(prediction - target)}");
  const auto result = here.result(words + Words{"--out", "r"});
  const auto& target = result["targets"][0];
  CHECK(target["name"] == "y");
  CHECK(target["inputs"].size() == 1);
  CHECK(result["rows"] == 2500);
  CHECK(std::abs(std::stod(target["front"][0]["formula"].get<std::string>()) - sum / weight) <
        0.02);
  CHECK(here.result({"run", "r/experiment.yaml"})["targets"][0]["front"] == target["front"]);
  CHECK(here.result(words + Words{"--set", "data.inputs=[x, w]"})["targets"][0]["inputs"].size() ==
        2);
}

TEST_CASE("a faulty formula loss is refused with its place") {
  const Workspace here;
  const auto refuses = [&](const std::string& loss, const std::string& cause) {
    here.refuses(running(here, "loss: " + loss), {"e.yaml:1:", cause});
  };
  refuses("formula", "needs an expression");
  refuses("{formula: abs(predicton - target)}", "Did you mean 'prediction'?");
  refuses("{formula: abs(prediction - y)}", "must use `target`");
  refuses("{formula: {expression: prediction - target, likelihood: yes}}", "one of none");
}

TEST_CASE("each experiment in configs finds its table's law") {
  const std::map<std::string, Words> expected = {
      {"classification", {"length", "load"}}, {"constraints", {"7.", "substrate"}},
      {"formula_loss", {"0.42", "speed^2"}},  {"guesses", {"7.", "substrate + 2."}},
      {"own_operator", {"gauss(", "4.2"}},    {"power_laws", {"current^(4/3)"}},
      {"robust_fit", {"exp(-0.1", "*time)"}}};
  const Workspace here;
  for (const auto& file : std::filesystem::directory_iterator(LAWSMITH_SOURCE_DIR "/configs")) {
    const std::string name = file.path().stem();
    if (name == "default") continue;
    CAPTURE(name);
    const std::string formula =
        chosen_formula(here.result({"run", file.path(), "--evaluations", "50000"}));
    for (const std::string& part : expected.at(name)) check_holds(formula, part);
  }
}

}  // namespace lawsmith::test
