#include <algorithm>

#include "support/workspace.hpp"

// tests/install builds and runs what `new` writes.
namespace lawsmith::test {

TEST_CASE("A new project is short and has no blanks left") {
  for (const auto& [kind, most_lines] :
       {std::pair{"operator", 9}, {"loss", 9}, {"complexity", 9}, {"fitter", 59}}) {
    const Workspace here;
    const Outcome outcome = here.run({"new", kind, "mine"});
    CHECK(outcome.status == 0);
    check_holds(outcome.out, "lawsmith check build");
    CHECK(std::ranges::count(read_text(here / "mine/plugin.cpp"), '\n') <= most_lines);
    for (const auto& file : std::filesystem::directory_iterator(here / "mine")) {
      CHECK(read_text(file).find('@') == std::string::npos);
    }
  }
}

TEST_CASE("A bad kind, a bad or taken name and an existing folder are refused") {
  const Workspace here;
  here.refuses({"new", "operater", "mine"}, {"'operater'", "complexity, fitter, loss, operator"});
  for (const char* name : {"", "2x", "a b", "a/b", "..", "a\"b", "né", "_a"}) {
    here.refuses({"new", "operator", name}, {"cannot be a name"});
  }
  here.refuses({"new", "loss", std::string(65, 'a')}, {"up to 64"});
  here.refuses({"new", "operator", "sin"}, {"'sin' is taken", "operators.so"});
  here.write("mine/plugin.cpp", "my work");
  here.refuses({"new", "loss", "mine"}, {"'mine'", "exists"});
  CHECK(read_text(here / "mine/plugin.cpp") == "my work");
  CHECK(!exists(here / "sin"));
}

}  // namespace lawsmith::test
