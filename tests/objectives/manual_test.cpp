#include "examples.hpp"

namespace lawsmith::test {

TEST_CASE("the manual's listings are the files that the tests build and run") {
  const std::string page = read_text(LAWSMITH_SOURCE_DIR "/docs/objectives.md");
  for (const auto* file : {"objectives/monotonic.yaml", "objectives/impedance.yaml",
                           "plugins/anchored/anchored.cpp", "plugins/strings/strings.cpp"}) {
    CAPTURE(file);
    CHECK(page.find(read_text(example(file))) != std::string::npos);
  }
}

}  // namespace lawsmith::test
