#include <cmath>

#include "reading.hpp"
#include "support/workspace.hpp"

namespace lawsmith::test {
namespace {

/// Each of these files holds 24 rows of y = 2.5*a^(3/2)/b.
std::string saved(const std::string& name) {
  return LAWSMITH_SOURCE_DIR "/tests/tables/saved/" + name;
}

/// Runs a line of shell in which "$0" is the program.
Outcome run_shell(const Workspace& here, const std::string& script) {
  return Process({"sh", "-c", script, lawsmith_program}, here.path()).wait();
}

/// Pipes what `source` prints into a fit, under a cap on memory and processor time.
Outcome fit_capped(const Workspace& here, const std::string& source) {
#ifdef LAWSMITH_SANITIZED
  const std::string caps = "ulimit -t 120; ";  // The sanitizer reserves terabytes of addresses.
#else
  const std::string caps = "ulimit -t 10; ulimit -v 500000; ";
#endif
  return run_shell(here, caps + source + " | \"$0\" fit - --threads 1 --set 'fitters=[]'");
}

}  // namespace

TEST_CASE("tables as people save them give the same law") {
  struct Saved {
    std::string file;
    std::string target = "y";
    std::string note;
    int rows = 24;
  };
  const core::Table clean = core::read_table(saved("clean.csv"));
  for (const auto& [file, target, note, rows] : std::vector<Saved>{
           {"clean.csv"},
           {"semicolons_decimal_commas.csv"},
           {"empty_column.csv"},
           {"tabs_units_row.txt", "y", "line 2 is taken as units"},
           {"header_in_comment.csv", "y[s]", "line 3 is taken as the header"},
           {"instrument_preamble.csv", "y", "above the table: lines 1, 2, 3"},
           {"spaces_no_header.dat", "x3", "x1, x2, x3"},
           {"dataframe_index.csv", "y", "column 1 (no name)"},
           {"three_missing_cells.csv", "y", "left out 3 rows with a missing value: lines 5,", 21},
           {"japanese_title_text_columns.csv", "溶込み (mm)", "'日時' (text), '材質' (text)"},
           {"japanese_cp932.csv", "溶込み (mm)", "'日時' (text), '材質' (text)"}}) {
    INFO(file);
    const Workspace here;
    Words words{"fit", saved(file), "--out", "r", "--fitters", "lsrf5", "--evaluations", "200000"};
    if (file == "japanese_cp932.csv") words.insert(words.end(), {"--encoding", "cp932"});
    const auto result = here.result(words);
    CHECK(result["rows"] == rows);
    CHECK(std::ssize(result["lines_left_out"]) == 24 - rows);
    CHECK(result["targets"][0]["name"] == target);
    CHECK(result["targets"][0]["inputs"].size() == 2);
    check_holds(result["notes"].dump(), note);

    const std::vector<double> values = predictions(here.run({"predict", "r", saved(file)}));
    REQUIRE(values.size() == (file == "empty_column.csv" ? 26 : 24));  // It ends in rows of commas.
    int right = 0;
    for (std::size_t row = 0; row < 24; ++row) {
      right += std::abs(values[row] - clean.columns[2].values[row]) < 1e-8 ? 1 : 0;
    }
    CHECK(right >= rows);
  }
  const Workspace here;
  here.refuses({"fit", saved("japanese_cp932.csv")}, {"line 1", "--encoding"});
  here.refuses({"fit", saved("typo_in_line_8.csv")}, {"line 8, column 'b': '3.O5'"});
}

TEST_CASE("predict reads standard input, by name, with a line for each row") {
  const Workspace here;
  REQUIRE(run_shell(here, "\"$0\" fit - --out r --fitters lsrf5 --evaluations 200000 <law.csv")
              .status == 0);
  here.write("new.csv", "b;other;a\n0,5;x;4\n;;\nNA;1;1\n2;oops;1\n");
  CHECK(run_shell(here, "\"$0\" predict r - <new.csv").out == "y\n40\nnan\nnan\n1.25\n");
  here.write("new.csv", "id,a,b\n#1,4,1\n\nSD,1,1\n,,\n\n");
  CHECK(here.run({"predict", "r", "new.csv"}).out == "y\n20\nnan\n2.5\nnan\n");
  here.write("new.csv", "a,B\n1,2\n");
  here.refuses({"predict", "r", "new.csv"}, {"no column 'b'"});
}

TEST_CASE("endless input past a limit is refused under a cap on memory and time") {
  const Workspace here;
  for (const auto& [source, limit] : std::vector<std::pair<std::string, std::string>>{
           {"yes x | tr -d '\\n'", "limit of 4 MB"},
           {"yes \"$(yes 1 | head -n 50001 | paste -sd, -)\"", "limit of 50000 columns"},
           {"yes \"$(yes 1 | head -n 50001 | paste -sd';' -)\"", "limit of 50000 columns"},
           {"yes \"1,$(yes x | head -n 70000 | tr -d '\\n')\"", "limit of 64 KB"},
           {"(echo a,y; echo '1,\"'; yes)", "limit of 64 KB"},
           {"(echo a,y; printf '\"'; yes '\",\"'$(seq -s- 100))", "limit of 4 MB"}}) {
    const Outcome outcome = fit_capped(here, source);
    INFO(source);
    CHECK(outcome.status == 2);
    check_holds(outcome.err, limit);
  }
}

TEST_CASE("long and wide tables within the limits are read under the same cap") {
  const Workspace here;
  check_holds(fit_capped(here, "(echo a,y; seq 2000000 | paste -d, - -)").err, "on 1000000 rows");
  check_holds(fit_capped(here, "(seq -s, -f 'c%g' 50000; seq -s, 50000; seq -s, 2 50001)").err,
              "49999 inputs, on 2 rows");
}

}  // namespace lawsmith::test
