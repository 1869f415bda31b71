#include "run/result.hpp"

#include <fmt/core.h>

#include "base/strings.hpp"
#include "lawsmith/error.hpp"

namespace lawsmith::core {
namespace {

/// The path comes from the run folder, and the user may paste it into a shell.
std::string shell_word(const std::string& text) {
  constexpr std::string_view plain =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+./";
  if (text.find_first_not_of(plain) == std::string::npos) return text;
  return fmt::format("'{}'", join(split(text, '\''), "'\\''"));
}

}  // namespace

std::string how_to_load(const PluginUse& use) {
  return "Loading a plugin runs its code; if you trust it, add --plugin " + shell_word(use.library);
}

void refuse_newer_format(const std::string& file, int format) {
  throw InputError(
      fmt::format("{} has format {}, and this Lawsmith reads up to format {}. Use a newer one.",
                  file, format, run_format));
}

}  // namespace lawsmith::core
