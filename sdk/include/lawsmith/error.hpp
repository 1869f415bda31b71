#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace lawsmith {

/// The user's input is wrong. The message names the place and the cause; the exit status is 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A component cannot work on this problem, for the reason given ("needs a product operator").
/// The host skips it with a note if it is a default, and reports an error if the user named it.
class Unsuitable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What a component threw, under that component's name. Let it pass, so that its caller is not
/// blamed for it.
class ComponentFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// " Did you mean 'islands'?" for the name nearest to `word`; empty if there are no names.
std::string did_you_mean(std::string_view word, std::span<const std::string> names);

}  // namespace lawsmith
