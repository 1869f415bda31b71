#include "support/workspace.hpp"

namespace lawsmith::test {

namespace fs = std::filesystem;

TEST_CASE("each kind of load failure has its own message") {
  const Workspace here;
  const auto fails = [&](const std::string& file, const std::string& cause) {
    here.refuses({"fit", "law.csv", "--plugin", file}, {fs::path(file).filename(), cause});
  };
  fails("absent.so", "No such file");
  fails("law.csv", "cannot load");
  fails(library("no_plugin"), "no Lawsmith plugin");
  fails(library("wrong_abi"), "ABI 999");
  fails(library("debug_containers"), "another C++ standard library");
  fails(library("missing_symbol"), ".so: undefined symbol: defined_nowhere. Link");
  fails(library("name_taken"), "'mse' is taken twice");
  fails(library("throws"), "no licence");
  fails(".", "holds no plugin");
  CHECK_FALSE(fs::exists(here / "runs"));
}

TEST_CASE("a plugin folder may hold other things, and may be reached twice") {
  const Workspace here;
  here.write("build/CMakeCache.txt", "");
  fs::copy(library("extras"), here / "build");
  fs::copy(library("no_plugin"), here / "build");
  fs::create_symlink(here / "build/extras.so", here / "link.so");

  const Outcome listed = run_lawsmith(here, {"plugins", "--plugin", "link.so"},
                                      {{"LAWSMITH_PLUGIN_PATH", "build:./build/extras.so"}});
  CHECK(listed.status == 0);
  check_holds(listed.out, "twice");
  check_holds(listed.out, here / "build/extras.so");
  check_holds(here.run({"plugins", "scripted", "--plugin", "build"}).out,
              "then: wait  (one of wait, hang, throw)");
  here.refuses({"plugins", "hubber"}, {"Did you mean 'huber'?"});
}

TEST_CASE("predict never loads a library that only the run folder names") {
  const Workspace here;
  here.write("line.csv", "x,y\n1,2\n2,4\n3,6\n5,10\n8,16\n");
  fs::copy(library("extras"), here / "my extras.so");
  here.write("own.yaml",
             "data: {file: line.csv}\nplugins: [my extras.so]\noperators: [twice]\n"
             "fitters: []\nguesses: [twice(x)]\n");
  CHECK(chosen_formula(here.result({"run", "own.yaml", "--out", "r"})) == "twice(x)");

  here.refuses({"predict", "r", "line.csv"},
               {"'twice'", "--plugin '" + (here / "my extras.so").string() + "'"});
  CHECK(here.run({"predict", "r", "line.csv", "--plugin", "my extras.so"}).out ==
        "y\n2\n4\n6\n10\n16\n");
  CHECK(here.run({"predict", "r", "line.csv", "--row", "0"}).status == 0);
}

TEST_CASE("deleting the lsrf5 library from a moved prefix removes that fitter alone") {
  const Workspace here;
  for (const char* part : {"bin", "lib", "share"}) {
    fs::copy(fs::path(LAWSMITH_BUILD_DIR) / part, here / part,
             fs::copy_options::recursive | fs::copy_options::copy_symlinks);
  }
  const auto moved = [&](Words words) {
    words.insert(words.begin(), here / "bin/lawsmith");
    return Process(words, here.path()).wait();
  };
  std::string listing = moved({"plugins"}).out;
  const fs::path file = here / "lib/lawsmith/plugins/lsrf5.so";
  const std::size_t start = listing.find(file);
  REQUIRE(start != std::string::npos);
  listing.erase(start, listing.find("\n\n", start) + 2 - start);
  fs::remove(file);
  CHECK(moved({"plugins"}).out == listing);

  const Outcome skipped = moved({"fit", "law.csv", "--evaluations", "1000"});
  CHECK(skipped.status == 0);
  check_holds(skipped.err, "'lsrf5' is skipped");
  check_holds(skipped.out, "y = ");
  const Outcome named = moved({"fit", "law.csv", "--fitters", "lsrf5"});
  CHECK(named.status == 2);
  check_holds(named.err, "no fitter is called 'lsrf5'");
}

TEST_CASE("a plugin that fails in mid-run is named, and the front is kept") {
  const Workspace here;
  const auto fails = [&](const std::string& setting, const std::string& name) {
    const Outcome outcome = here.run(
        {"fit", "law.csv", "--plugin", library("extras"), "--set", setting, "--out", name});
    CHECK(outcome.status == 1);
    check_holds(outcome.err.substr(outcome.err.find("error:")), name);
    check_holds(outcome.out, "complexity");
    const auto saved = nlohmann::json::parse(read_text(here / name / "result.json"));
    CHECK(saved["stopped"] == "failed");
    CHECK_FALSE(saved["targets"][0]["front"].empty());
  };
  fails("fitters=[{scripted: {then: throw}}]", "scripted");
  fails("select=astray", "astray");
  fails("complexity=leaves_only", "leaves_only");
}

TEST_CASE("a plugin that fails on the first constant or on a guess leaves a result") {
  const Workspace here;
  const auto fails = [&](const std::string& settings, const std::string& cause) {
    here.write("e.yaml", "data: {file: law.csv}\n" + settings);
    fs::remove_all(here / "r");
    const Outcome outcome =
        here.run({"run", "e.yaml", "--plugin", library("extras"), "--out", "r"});
    CHECK(outcome.status == 1);
    check_holds(outcome.err, cause);
    check_holds(nlohmann::json::parse(read_text(here / "r/result.json"))["failure"], cause);
  };
  fails("loss: touchy", "the loss 'touchy' of " + library("extras") + " failed: too far off");
  fails("operators: [refuse]\nguesses: [refuse(a)]",
        "the operator 'refuse' of " + library("extras") + " failed: no value");
}

}  // namespace lawsmith::test
