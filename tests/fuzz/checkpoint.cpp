// Any checkpoint, sealed with its right checksum, is either refused or searched on from.
// A state suits only the build that wrote it, so most inputs are edits of one made at the start.

#include <cstdint>

#include "../runs/small_run.hpp"

namespace lawsmith {
namespace {

/// Each edit is three bytes of position, and the byte to put there.
void edit(std::string& state, std::string_view edits) {
  const auto byte = [&](std::size_t at) -> std::size_t {
    return static_cast<std::uint8_t>(edits[at]);
  };
  for (std::size_t at = 0; at + 4 <= edits.size(); at += 4)
    state[(byte(at) << 16U | byte(at + 1) << 8U | byte(at + 2)) % state.size()] = edits[at + 3];
}

void check_file(test::SmallRun& run, std::string_view file) {
  core::Checkpoint checkpoint;
  try {
    checkpoint = core::decode_checkpoint(file, "checkpoint");
  } catch (const InputError&) {
    return;
  }
  if (run.restore(std::move(checkpoint))) static_cast<void>(core::encode(run.play(0)));
}

void check_checkpoint(std::string_view input) {
  static test::SmallRun run({LAWSMITH_BUILD_DIR}, LAWSMITH_SOURCE_DIR "/tests/runs/small.csv", 8);
  if (input.starts_with('{')) return check_file(run, core::seal_checkpoint(input));
  if (input.starts_with("lawsmith")) return check_file(run, input);
  core::Checkpoint checkpoint = run.checkpoint();
  edit(checkpoint.searches.front().state, input);
  if (run.restore(std::move(checkpoint))) run.play(1);
}

}  // namespace
}  // namespace lawsmith

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  lawsmith::check_checkpoint({reinterpret_cast<const char*>(data), size});
  return 0;
}
