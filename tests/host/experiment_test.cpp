#include <random>

#include "support/workspace.hpp"

namespace lawsmith::test {

TEST_CASE("a fault in an experiment is named with its place") {
  const Workspace here;
  const auto fails = [&](const std::string& text, const std::string& place,
                         const std::string& cause) {
    here.write("e.yaml", "data: {file: law.csv}\n" + text);
    here.refuses({"run", "e.yaml"}, {"e.yaml:" + place, cause});
  };
  fails("fiters: []", "2:1:", "Did you mean 'fitters'?");
  fails("budget:\n  second: 3", "3:3:", "Did you mean 'budget.seconds'?");
  fails("max_size: 3", "2:1:", "Did you mean 'constraints.max_size'?");
  fails("loss: {huber: {delt: 1}}",
        "2:16:", "huber has no parameter 'delt'. Did you mean 'delta'?");
  fails("loss: {huber: {delta: -1}}", "2:23:", "a number above 0, not '-1'");
  fails("loss: [mse, mae]", "2:7:", "not a list");
  fails("operators: [add, sinn]", "2:18:", "no operator is called 'sinn'");
  fails("operators: [+, -, *, /]", "2:", "not valid YAML");
  fails("seed: 1\nseed: 2", "3:1:", "given twice");
  fails("seed: 1.5", "2:7:", "a whole number");
  fails("seed:\nthreads: 1", "2:1:", "not empty");
  fails("budget: {seconds: nan}", "2:19:", "a number above 0");
  fails("loss: \"mse\nseed: 1\n", "2:7:", "never closed");
  fails("seed: 1\n---\nseed: 2", "3:1:", "end of the experiment");
  fails("constraints: {arguments: {pow: [1]}}", "2:32:", "2 limits");
  fails("guesses: [a*c]", "2:11:", "'c'");
  fails("guesses: &g [*g]", "2:14:", "its own anchor");
  fails("loss: caf\xE9", "2:10:", "not UTF-8");
  fails("budget:\n\tseconds: 3\n\tevaluations: 9", "3:", "not tabs");
  fails("budget:\n  seconds:\u00A03\n  evaluations: 9", "4:", "no-break space");
  fails("```\n", "2:1:", "Markdown");
  fails("# Old line ends\rseed: 1\rseed: 2", "4:1:", "given twice");
  CHECK_FALSE(std::filesystem::exists(here / "runs"));
}

TEST_CASE("an experiment past a limit is refused") {
  const Workspace here;
  std::string aliases = "k0: &k0 [x, x]\n";
  for (int i = 1; i < 30; ++i) {
    const std::string now = "k" + std::to_string(i);
    const std::string before = "*k" + std::to_string(i - 1);
    aliases.append(now).append(": &").append(now).append(" [").append(before).append(", ");
    aliases.append(before).append("]\n");
  }
  here.refuses({"check", here.write("aliases.yaml", aliases)}, {"limit of 100000 values"});
  here.refuses({"check", here.write("deep.yaml", std::string(5000, '['))}, {"limit of 32 levels"});
  here.refuses({"check", here.write("long.yaml", std::string(999'999, '['))}, {"100000 values"});
  here.refuses({"check", here.write("big.yaml", std::string(2 << 20, '#'))}, {"limit of 1 MB"});
}

TEST_CASE("flags override the file, and the file the defaults") {
  const Workspace here;
  here.write("sub/e.yaml",
             "data: {file: ../law.csv}\noperators: ['+', '*', \"/\", '^']\nseed: 010\nthreads: 2\n"
             "constraints: {max_depth: 9}\n");
  here.result({"run", "sub/e.yaml", "--threads", "1", "--evaluations", "1e4", "--out", "r", "--set",
               "fitters.lsrf5.max_terms=3", "--set", "loss.huber.delta=2"});
  const std::string saved = read_text(here / "r/experiment.yaml");
  for (const char* part : {"[add, mul, div, pow]", "threads: 1", "max_depth: 9", "max_size: 60",
                           "max_terms: 3", "delta: 2", "target: y", "inputs: [a, b]"}) {
    check_holds(saved, part);
  }
  CHECK(saved.find(" seconds") == std::string::npos);

  here.refuses({"fit", "law.csv", "--set", "fitters.lsrf.max_terms=3"}, {"Did you mean 'lsrf5'?"});
  here.refuses({"fit", "law.csv", "--time", "soon"}, {"--time: budget.seconds", "'soon'"});
  here.refuses({"fit", "law.csv", "--set", "seed"}, {"key.path=value"});
}

TEST_CASE("a saved experiment reads back, whatever control characters its texts hold") {
  const Workspace here;
  here.write("c.yaml", R"(guesses: ["2*a\r/b", "a\t+\nb"])");
  here.result({"fit", "law.csv", "--config", "c.yaml", "--out", "first"});
  here.result({"run", "first/experiment.yaml", "--out", "second"});
  CHECK(read_text(here / "second/experiment.yaml") == read_text(here / "first/experiment.yaml"));
}

TEST_CASE("constraints bar a guess from the front") {
  const Workspace here;
  const auto finds_guess = [&](const std::string& constraints) {
    here.write("c.yaml", "fitters: []\nguesses: ['2.5*sqrt(a)^3/b']\nconstraints: " + constraints);
    return chosen_row(here.result(
               {"fit", "law.csv", "--config", "c.yaml", "--evaluations", "5000"}))["r2"] > 0.999;
  };
  CHECK(finds_guess("{nested: {pow: {sqrt: 1}}, arguments: {pow: [any, 1]}}"));
  CHECK_FALSE(finds_guess("{max_size: 4}"));
  CHECK_FALSE(finds_guess("{max_depth: 2}"));
  CHECK_FALSE(finds_guess("{nested: {pow: {sqrt: 0}}}"));
  CHECK_FALSE(finds_guess("{arguments: {'^': [1, any]}}"));
}

TEST_CASE("an unsuitable default is skipped, and an unsuitable choice is an error") {
  const Workspace here;
  const auto result = here.result({"fit", "law.csv", "--set", "operators=[sin]", "--time", "0.1",
                                   "--set", "loss=epsilon_insensitive"});
  check_holds(result["notes"].dump(), "'lsrf5' is skipped");
  check_holds(result["notes"].dump(), "selecting by 'best'");
  here.refuses({"fit", "law.csv", "--set", "operators=[sin]", "--fitters", "lsrf5"},
               {"'lsrf5' cannot be used here"});
  here.refuses(
      {"fit", "law.csv", "--set", "loss=epsilon_insensitive", "--set", "select=description_length"},
      {"likelihood"});
}

TEST_CASE("check passes every bundled experiment") {
  const Workspace here;
  for (const auto& file : std::filesystem::directory_iterator(LAWSMITH_SOURCE_DIR "/configs")) {
    if (file.path().extension() != ".yaml") continue;
    check_holds(here.run({"check", file.path()}).out, "is valid");
  }
}

TEST_CASE("a damaged experiment or table is accepted or refused, and never crashes") {
  const Workspace here;
  const std::string experiment =
      "data: {file: t.csv, inputs: &i [a]}\nloss: {huber: {delta: 1.5}}\nguesses: *i\n"
      "constraints:\n  nested: {exp: {exp: 0}}\nfitters:\n  - 'lsrf5'\n";
  const std::string table = "a,\"b \"\"c\"\"\",y\r\n1,\"x\ny\",3\n4,z,6e2\n";
  const std::string marks = "\"',:[]{}&*-#\n\r \xFF";
  std::mt19937 random(1);
  for (int trial = 0; trial < 100; ++trial) {
    std::string texts[] = {experiment, table};  // NOLINT(*-avoid-c-arrays)
    std::string& text = texts[trial % 2];
    for (int edit = 0; edit < 2; ++edit) {
      const char mark = marks[random() % marks.size()];
      text[random() % text.size()] = mark;
    }
    here.write("t.csv", texts[1]);
    const Outcome outcome = here.run({"check", here.write("e.yaml", texts[0])});
    CAPTURE(text, outcome.err);
    CHECK((outcome.status == 0 || outcome.status == 2));
  }
}

}  // namespace lawsmith::test
