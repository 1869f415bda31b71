#include "run/run_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <ctime>

#include "base/files.hpp"
#include "lawsmith/error.hpp"

namespace lawsmith::core {
namespace {

constexpr const char* experiment_file = "experiment.yaml";
constexpr const char* result_file = "result.json";
constexpr std::size_t max_result_megabytes = 256;

/// Of two runs that want one folder, only one can create its experiment file.
bool claim(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (!error) {
    if (fs::exists(folder / result_file, error)) return false;
    const int file = open((folder / experiment_file).c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (file >= 0) {
      close(file);
      return true;
    }
    if (errno == EEXIST) return false;
    error.assign(errno, std::generic_category());
  }
  throw InputError(fmt::format("cannot write to the folder {}: {}. Choose another with --out.",
                               folder.string(), error.message()));
}

fs::path claim_new_folder(const fs::path& table) {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  std::array<char, 32> stamp{};
  std::strftime(stamp.data(), stamp.size(), "%Y%m%d-%H%M%S", localtime_r(&now, &local));
  const std::string name = fmt::format("runs/{}-{:.40}", stamp.data(), table.stem().string());
  fs::path folder = name;
  for (int copy = 2; !claim(folder); ++copy) folder = fmt::format("{}-{}", name, copy);
  return folder;
}

}  // namespace

RunFolder RunFolder::create(const std::optional<fs::path>& path, const Experiment& experiment) {
  if (path && !claim(*path)) {
    throw InputError(fmt::format("{} already holds a run or an {}. Choose another with --out.",
                                 path->string(), experiment_file));
  }
  RunFolder folder(path ? *path : claim_new_folder(experiment.data.file));
  write_atomically(folder.path_ / experiment_file, experiment.document.to_yaml());
  return folder;
}

void RunFolder::save(const Result& result) const {
  write_atomically(path_ / result_file, to_json(result));
}

Result RunFolder::load() const {
  const fs::path file = path_ / result_file;
  if (!fs::exists(file)) {
    throw InputError(path_.string() + (fs::exists(path_ / experiment_file)
                                           ? " has no result yet"
                                           : " is not a run folder: it holds no result.json"));
  }
  return result_from_json(read_file(file, max_result_megabytes), file.string());
}

}  // namespace lawsmith::core
