#include "support/workspace.hpp"

namespace lawsmith::test {

TEST_CASE("quotes, a byte-order mark, CRLF, gaps and text columns are read rightly") {
  const Workspace here;
  here.write("t.csv",
             "\xEF\xBB\xBF,\"θ, \"\"raw\"\"\",note,y (mm)\r\n"
             "0,\"1\",\"two\r\nlines\",3\r\n\r\n1, +2 ,b,6\r\n2,,c,1\r\n3,4e0,d,12\r\n4,7,e,21");
  const auto result = here.result({"fit", "t.csv", "--target", "y", "--set", "fitters=[]"});
  const auto& target = result["targets"][0];
  CHECK(target["name"] == "y (mm)");
  CHECK(target["inputs"].dump() == R"([{"highest":7.0,"lowest":1.0,"name":"θ, \"raw\""}])");
  CHECK(result["rows"] == 4);
  CHECK(result["lines_left_out"].dump() == "[6]");
  check_holds(result["notes"].dump(), "column 1 (no name), 'note' (text)");
}

TEST_CASE("a header that looks like a row of data gets a note") {
  const Workspace here;
  here.write("t.csv", "x,1.5\n1,2.5\n2,3.5\n");
  check_holds(here.run({"fit", "t.csv", "--evaluations", "100"}).err,
              "line 1 is taken as the header");
}

TEST_CASE("a table is never misread in silence") {
  const Workspace here;
  const auto fails = [&](const std::string& text, const std::string& cause,
                         const std::string& setting = "seed=0") {
    here.write("t.csv", text);
    here.refuses({"fit", "t.csv", "--set", setting}, {"t.csv", cause});
  };
  fails("b,y\n1,2\n3.O5,4\n5,6\n", "line 3, column 'b': '3.O5'");
  fails("b,y\n1,2\n3,inf\n", "line 3, column 'y': 'inf'");
  fails("b,y\n1,2\n3,1e999\n", "line 3, column 'y'");
  fails("b,y\n1,2\n3,4,5\n", "line 3: 3 cells");
  fails("b,y\n1,\"2\n3,4\n", "line 2: the quote");
  fails("b,y\n1,\"2\"3\n4,5\n", "line 2, column 'y'");
  fails("b,b,y\n1,2,3\n", "two columns are called 'b'");
  fails("caf\xE9,y\n1,2\n", "not UTF-8");
  fails("b,y\n", "no rows");
  fails("", "is empty");
  fails(std::string(5 << 20, 'x'), "limit of 4 MB");
  fails("depth,y\n1,2\n", "Did you mean 'depth'?", "data.target=deph");
  fails("x,w,y\n1,1,2\n2,-1,3\n", "line 3, column 'w'", "data.weights=w");
  fails("x,s,y\n1,0,2\n", "line 2, column 's'", "data.sigma=s");
  fails("x,y\n1,2\n2,-3\n", "line 3, column 'y'", "loss=poisson");
  here.refuses({"fit", "absent.csv"}, {"absent.csv", "No such file"});
  here.refuses({"fit", "law.csv", "--target", "a", "--set", "data.inputs=[a]"}, {"used twice"});
}

TEST_CASE("weights and sigma are honoured, and are not inputs") {
  const Workspace here;
  here.write("t.csv", "y,w\n2,1\n6,3\n100,0\n");
  const auto weighted = here.result({"fit", "t.csv", "--set", "data.weights=w"});
  CHECK(weighted["rows"] == 2);
  CHECK(std::stod(chosen_formula(weighted)) == 5);

  here.write("t.csv", "y,s\n0,2\n5,1\n");
  for (const char* loss : {"loss=mse", "loss=gaussian"}) {
    const auto result = here.result({"fit", "t.csv", "--set", "data.sigma=s", "--set", loss});
    CHECK(std::stod(chosen_formula(result)) == 4);
  }
}

TEST_CASE("a column's name stays text") {
  const Workspace here;
  here.write("t.csv", "x\x1b[2J,\"=cmd(\"\"a\"\",\x07)\"\n1,1\n2,2\n3,3\n5,5\n");
  const Outcome fitted = here.run({"fit", "t.csv", "--out", "r", "--evaluations", "5000"});
  CHECK((fitted.out + fitted.err).find_first_of("\x1b\x07") == std::string::npos);
  check_holds(fitted.out, "x\\x1b[2J");
  CHECK(here.run({"predict", "r", "t.csv"}).out == "\"'=cmd(\"\"a\"\",\\x07)\"\n1\n2\n3\n5\n");
  CHECK(here.run({"check", "r/experiment.yaml"}).status == 0);
}

}  // namespace lawsmith::test
