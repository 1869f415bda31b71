// Any text is either refused, or read as an experiment whose saved form reads back the same.

#include "experiment/experiment.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <fstream>
#include <stdexcept>

#include "lawsmith/error.hpp"

namespace lawsmith {
namespace {

std::string as_saved(std::string_view text) {
  static const core::Installation installation{LAWSMITH_BUILD_DIR};
  static const core::Document defaults(installation);
  static core::Registry registry(installation);
  static const std::string file = "/proc/self/fd/" + std::to_string(memfd_create("experiment", 0));
  std::ofstream(file) << text;
  core::Document document = defaults;
  document.merge_file(file);
  document.erase("plugins");  // Loading what the fuzzer names would run it.
  registry.use_value_type(std::string(real_values));
  return core::read_experiment(document, registry).document.to_yaml();
}

void check_experiment(std::string_view text) {
  std::string saved;
  try {
    saved = as_saved(text);
  } catch (const InputError&) {
    return;
  }
  if (as_saved(saved) != saved) throw std::logic_error("it changes when saved again:\n" + saved);
}

}  // namespace
}  // namespace lawsmith

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  lawsmith::check_experiment({reinterpret_cast<const char*>(data), size});
  return 0;
}
