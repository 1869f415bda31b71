#include <set>

#include "support/workspace.hpp"

namespace lawsmith::test {

TEST_CASE("Each listing of the guide is the file that is linked above it") {
  const std::filesystem::path docs = LAWSMITH_SOURCE_DIR "/docs";
  const std::string guide = read_text(docs / "plugins.md");
  const std::string opening = "```cpp\n";
  std::set<std::filesystem::path> listed;
  for (auto at = guide.find(opening); at != std::string::npos; at = guide.find(opening, at)) {
    const std::size_t link = guide.rfind("](", at) + 2;
    const auto file = docs / guide.substr(link, guide.find(')', link) - link);
    at += opening.size();
    CHECK(guide.substr(at, guide.find("```", at) - at) == read_text(file));
    listed.insert(canonical(file));
  }
  for (const auto& file : std::filesystem::directory_iterator(docs / "../examples/guide")) {
    INFO(file.path().string());
    CHECK(listed.contains(canonical(file.path())));
  }
}

TEST_CASE("The guide's plugins pass every trial") {
  const Outcome outcome = Workspace().run(
      {"check", LAWSMITH_BUILD_DIR "/tests/check/guide", "--set", "loss={lopsided: {ratio: 3}}"});
  INFO(outcome.err);
  check_holds(outcome.out, "0 of 9 components failed");
  CHECK(outcome.out.find("not tried") == std::string::npos);
}

}  // namespace lawsmith::test
