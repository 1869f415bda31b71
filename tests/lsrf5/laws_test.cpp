#include <array>

#include "support/catch.hpp"
#include "trial.hpp"

namespace lawsmith::test {
namespace {

const std::string weld = "0.13*x1^(3/5)*x2^(2/3)*x3^(5/9)*x4^(5/7) + 20";
const std::vector<Range> weld_ranges{
    {1, 100, true}, {50, 200, true}, {10, 600, true}, {100, 150, true}};

std::string random_law(std::size_t terms, Random& random) {
  constexpr std::array exponents{"1", "2", "3", "-1", "-2", "1/2", "3/2", "-1/3", "2/5"};
  std::string law = std::to_string(random.below(10));
  for (std::size_t term = 0; term < terms; ++term) {
    law += " + " + std::to_string(1 + random.below(99)) + ".5";
    const std::size_t first = random.below(5);
    for (std::size_t i = random.below(3) + 1; i > 0; --i) {
      law += "*x" + std::to_string(1 + (first + i) % 5) + "^(" + random.pick(exponents) + ")";
    }
  }
  return law;
}

}  // namespace

TEST_CASE("The welding law comes out exactly") {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Trial trial = Trial::of(weld, weld_ranges, 100, seed);
    const std::string answer = trial.answer();
    INFO(answer);
    CHECK(trial.is_law(answer, weld, 1e-14));
  }
}

TEST_CASE("The welding law's fractions survive noise") {
  int right = 0;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Trial trial = Trial::of(weld, weld_ranges, 100, seed);
    trial.add_noise(0.001, Noise::additive);
    trial.settings = {{"restarts", 2}};
    const std::string answer = trial.answer();
    right += answer.find("x1^(3/5)*x2^(2/3)*x3^(5/9)*x4^(5/7)") != std::string::npos ? 1 : 0;
  }
  CHECK(right >= 9);
}

TEST_CASE("RF5's laws come out without the irrelevant inputs") {
  const auto [law, range] =
      GENERATE(std::pair<std::string, Range>{"2 + 3*x1*x2 + 4*x3*x4*x5", {0, 1}},
               std::pair<std::string, Range>{"2 + 3*x2^3/x1 + 4*x3*x4^(1/2)*x5^(-1/3)", {1, 2}});
  const Trial trial = Trial::of(law, std::vector<Range>(10, range), 200, GENERATE(1, 2, 3));
  const std::string answer = trial.answer();
  INFO(answer);
  CHECK(trial.is_law(answer, law));
  for (const char* name : {"x6", "x7", "x8", "x9", "x10"}) {
    CHECK(answer.find(name) == std::string::npos);
  }
}

TEST_CASE("Random laws of one to three terms come out exactly") {
  Random random{7};
  int right = 0;
  for (std::size_t i = 0; i < 30; ++i) {
    const std::string law = random_law(1 + i % 3, random);
    const Trial trial = Trial::of(law, std::vector<Range>(5, {1, 5}), 200, i);
    right += trial.is_law(trial.answer(), law) ? 1 : 0;
  }
  CHECK(right >= 29);
}

TEST_CASE("The planets give Kepler's third law") {
  // Semi-major axes in astronomical units, and periods in days, from Mercury to Neptune.
  Trial trial = Trial::of_columns("x1", {{0.387, 0.723, 1, 1.524, 5.203, 9.537, 19.19, 30.07}});
  trial.data.target = make_column<double>(
      std::vector<double>{87.97, 224.7, 365.26, 686.98, 4332.6, 10759, 30687, 60190});
  const std::string answer = trial.answer();
  INFO(answer);
  CHECK(trial.is_law(answer, "365.25*x1^(3/2)", 0.002));
}

TEST_CASE("A real exponent stays, unless fractions are forced") {
  Trial trial = Trial::of("10.67*x1^1.852", {{1, 50}}, 100);
  CHECK(trial.answer() == "10.67*x1^1.852");
  trial.settings = {{"force_fractions", true}, {"max_terms", 1}, {"largest_denominator", 7}};
  const std::string forced = trial.answer();
  INFO(forced);
  CHECK(forced.find("x1^(13/7)") != std::string::npos);
}

TEST_CASE("Relative noise over many decades does not hide a small term") {
  const std::string law = "2.5*x1^4 + 700*x2";
  Trial trial = Trial::of(law, {{0.1, 100}, {1, 10}}, 300);
  trial.add_noise(0.01, Noise::relative);
  trial.settings = {{"restarts", 3}};
  const std::string answer = trial.answer();
  INFO(answer);
  CHECK(trial.is_law(answer, law, 0.02));
}

}  // namespace lawsmith::test
