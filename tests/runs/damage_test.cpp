#include <list>
#include <random>

#include "small_run.hpp"
#include "support/catch.hpp"

namespace lawsmith::test {
namespace {

SmallRun small_run() {
  return {{LAWSMITH_BUILD_DIR}, LAWSMITH_SOURCE_DIR "/tests/runs/small.csv", 8};
}

template <class T>
std::string bytes_of(T& value) {
  Archive archive;
  archive(value);
  return archive.saved();
}

template <class T>
void check_round_trip(T value, T restored = {}) {
  const std::string bytes = bytes_of(value);
  Archive{bytes}(restored);
  CHECK(restored == value);
}

}  // namespace

TEST_CASE("a forged checkpoint is refused or resumed, and never crashes") {
  SmallRun run = small_run();
  REQUIRE(run.restore(run.checkpoint()));
  CHECK(run.play(1).searches[0].evaluations > run.checkpoint().searches[0].evaluations);
  std::mt19937 random(1);
  int refused = 0;
  constexpr int trials = 1000;
  for (int trial = 0; trial < trials; ++trial) {
    core::Checkpoint checkpoint = run.checkpoint();
    std::string& state = checkpoint.searches[0].state;
    for (int edit = 0; edit < 3; ++edit) {
      const auto byte = static_cast<char>(random());
      state[random() % state.size()] = byte;
    }
    if (run.restore(std::move(checkpoint))) {
      run.play(1);
    } else {
      ++refused;
    }
  }
  CHECK(refused > 0);
  CHECK(refused < trials);
}

TEST_CASE("equal searches save equal bytes") {
  const bool are_equal =
      small_run().checkpoint().searches[0].state == small_run().checkpoint().searches[0].state;
  CHECK(are_equal);
  Assessment quality;
  CHECK(bytes_of(quality).size() == 4 * sizeof(double) + 2);
}

TEST_CASE("an archive restores nodes and sequences of any size over what was there") {
  Expression nodes{variable(0), variable(70'000), free_number(-0.0), exact_number(-3, 7, true)};
  push_operation(nodes, 0xffff'ffff, 4);
  check_round_trip(nodes, Expression(9, exact_number(5)));
  for (const std::size_t length : {0, 1, 64, 65, 192, 193, 1000}) {
    std::vector<double> numbers(length);
    std::ranges::generate(numbers, std::mt19937(1));
    check_round_trip(numbers, std::vector<double>(100, 1.0));
    check_round_trip(std::list(numbers.begin(), numbers.end()));
    check_round_trip(std::vector(length, std::string("text")));
  }
  Expression small{variable(1), free_number(2.5)};
  CHECK(bytes_of(small).size() == 4 + 5 + 12);
}

TEST_CASE("an archive refuses a false length before it claims the memory, and a false bool") {
  std::string filler(1'000'000, '\xff');
  const std::string bytes = bytes_of(filler);
  std::vector<Finding> findings;
  CHECK_THROWS_AS(Archive{bytes}(findings), InputError);
  CHECK(findings.capacity() * sizeof(Finding) < bytes.size());
  bool flag = false;
  CHECK_THROWS_AS(Archive{"\2"}(flag), InputError);
}

}  // namespace lawsmith::test
