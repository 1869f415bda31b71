#include "registry/library.hpp"

#define BOOST_DLL_USE_STD_FS
#include <fmt/core.h>

#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>
#include <cfenv>
#include <list>
#include <mutex>

#include "lawsmith/error.hpp"

namespace lawsmith::core {
namespace {

using boost::dll::shared_library;

constexpr const char* entry_symbol = "lawsmith_plugin";

/// Loading a library built with -ffast-math makes the thread flush subnormal numbers.
class FloatingPointGuard {
 public:
  FloatingPointGuard() { std::fegetenv(&saved_); }
  ~FloatingPointGuard() { std::fesetenv(&saved_); }

 private:
  std::fenv_t saved_{};
};

/// The loader's own words, without Boost's wrapping and its misleading error code.
std::string_view loader_message(std::string_view message, const std::string& file) {
  constexpr std::string_view opening = "(dlerror system message: ";
  const std::size_t start = message.find(opening);
  if (start == std::string_view::npos) return message;
  message = message.substr(0, message.rfind(')')).substr(start + opening.size());
  return message.starts_with(file + ": ") ? message.substr(file.size() + 2) : message;
}

const shared_library& open_for_good(const std::filesystem::path& file) {
  // Never destroyed: exceptions and deleters may need a plugin's code until the process ends.
  static auto& libraries = *new std::list<shared_library>;
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  const FloatingPointGuard guard;
  try {
    return libraries.emplace_back(file, boost::dll::load_mode::rtld_now);
  } catch (const std::system_error& error) {
    const std::string_view cause = loader_message(error.what(), file.string());
    throw InputError(fmt::format(
        "cannot load {}: {}.{}", file.string(), cause,
        cause.find("undefined symbol") == std::string_view::npos
            ? ""
            : " Link it with every library that it uses, and rebuild it against this SDK."));
  }
}

}  // namespace

const PluginEntry* load_library(const std::filesystem::path& file) {
  const shared_library& library = open_for_good(file);
  if (!library.has(entry_symbol)) return nullptr;
  const auto& entry = library.get<const PluginEntry>(entry_symbol);
  if (entry.abi != abi_version) {
    throw InputError(
        fmt::format("{} was built for plugin ABI {}, and this Lawsmith has ABI {}. Rebuild it "
                    "against this SDK.",
                    file.string(), entry.abi, abi_version));
  }
  if (entry.fingerprint != standard_library_fingerprint) {
    throw InputError(file.string() +
                     " was built with another C++ standard library ABI. Rebuild it with the "
                     "system's, without _GLIBCXX_DEBUG or _GLIBCXX_USE_CXX11_ABI=0.");
  }
  return &entry;
}

std::filesystem::path program_location() { return boost::dll::program_location(); }

}  // namespace lawsmith::core
