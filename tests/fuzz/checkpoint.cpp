// Any checkpoint, sealed with its right checksum, is either refused or searched on from.
// A state suits only the build that wrote it, so most inputs are edits of one made at the start.

#include <cstdint>

#include "../runs/small_run.hpp"

namespace lawsmith {
namespace {

/// Each edit is three bytes of position, and the byte to put there.
std::string edited(std::string body, std::string_view edits) {
  const auto byte = [&](std::size_t at) -> std::size_t {
    return static_cast<std::uint8_t>(edits[at]);
  };
  for (std::size_t at = 0; at + 4 <= edits.size(); at += 4)
    body[(byte(at) << 16U | byte(at + 1) << 8U | byte(at + 2)) % body.size()] = edits[at + 3];
  return body;
}

void check_checkpoint(std::string_view input) {
  static test::SmallRun run({LAWSMITH_BUILD_DIR}, LAWSMITH_SOURCE_DIR "/examples/tables/drag.csv");
  if (input.starts_with('{')) {
    run.resume(input);
  } else if (input.starts_with("lawsmith")) {
    try {
      core::decode_checkpoint(input, "checkpoint");
    } catch (const InputError&) {
      return;
    }
  } else {
    run.resume(edited(run.body(), input));
  }
}

}  // namespace
}  // namespace lawsmith

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  lawsmith::check_checkpoint({reinterpret_cast<const char*>(data), size});
  return 0;
}
