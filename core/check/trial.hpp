#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace lawsmith::check {

/// A component breaks its contract. The message names the input that shows it.
class Fault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One thing to try on a component. It throws Fault, or Unsuitable if it cannot be tried.
struct Trial {
  std::string name;
  std::function<void()> run;
};
using Trials = std::vector<Trial>;

/// Says what the running trial is about to give the component, in case that never returns.
void now_trying(std::string_view input);

struct Verdict {
  enum class Kind : std::uint8_t {
    passed,
    skipped,
    failed,
    broke,  ///< It threw, crashed or hung, as further trials would.
  };
  Kind kind = Kind::passed;
  std::string message;
};

/// Runs a trial in a child process, so that a crash or an endless loop is a verdict like any other,
/// and no state passes from one trial to the next.
Verdict run_apart(const Trial& trial, double most_seconds);

}  // namespace lawsmith::check
