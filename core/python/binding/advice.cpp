#include "python/binding/advice.hpp"

#include <array>
#include <string_view>
#include <utility>

namespace lawsmith::python {

std::string advice_for_python(std::string message) {
  // Whole phrases, so that a flag in a user's own text stays.
  constexpr auto phrases = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"another with --out, or use `lawsmith resume`.", "another folder."},
      {"another with --out.", "another folder."},
      {"trust it, add --plugin ", "trust it, pass this in `plugins`: "},
      {"names for --encoding", "names for the key data.encoding"},
      {"encoding with --encoding", "encoding in the key data.encoding"},
      {"--set values=", "the setting values="},
  });
  for (const auto& [command, python] : phrases) {
    if (const std::size_t at = message.rfind(command); at != std::string::npos)
      message.replace(at, command.size(), python);
  }
  return message;
}

}  // namespace lawsmith::python
