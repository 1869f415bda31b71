#include "run/run_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <array>
#include <cerrno>
#include <ctime>

#include "lawsmith/error.hpp"

namespace lawsmith::core {
namespace {

constexpr const char* experiment_name = "experiment.yaml";
constexpr const char* result_name = "result.json";
constexpr const char* checkpoint_name = "checkpoint";
constexpr const char* sample_name = "sample";
constexpr const char* lock_name = ".lock";
constexpr std::size_t max_result_megabytes = 256;
constexpr std::size_t max_sample_megabytes = 64;

/// Opening a pipe under one of these names would wait for ever.
bool holds(const fs::path& folder, const char* name) {
  std::error_code unreadable;
  return fs::is_regular_file(folder / name, unreadable);
}

bool holds_a_run(const fs::path& folder) {
  return holds(folder, experiment_name) || holds(folder, result_name) ||
         holds(folder, checkpoint_name) || holds(folder, manifest_name);
}

[[noreturn]] void refuse_folder(const fs::path& folder, const std::error_code& cause) {
  throw InputError(fmt::format("cannot write to the folder {}: {}. Choose another with --out.",
                               folder.string(), cause.message()));
}

/// Nothing if another process has it. The system frees a lock when its process dies.
std::optional<Descriptor> lock(const fs::path& folder) {
  try {
    fs::create_directories(folder);
    Descriptor file(folder / lock_name, O_RDWR | O_CREAT | O_NOFOLLOW);
    // Some cluster file systems have no locks, and a run must still work there.
    if (flock(file.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return std::nullopt;
    return file;
  } catch (const std::system_error& error) {
    refuse_folder(folder, error.code());
  }
}

std::optional<Descriptor> claim(const fs::path& folder) {
  if (holds_a_run(folder)) return std::nullopt;
  auto held = lock(folder);
  // A whole run may have come and gone before the lock was taken.
  if (holds_a_run(folder)) return std::nullopt;
  return held;
}

std::string new_folder_name(const fs::path& table) {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  std::array<char, 32> stamp{};
  std::strftime(stamp.data(), stamp.size(), "%Y%m%d-%H%M%S", localtime_r(&now, &local));
  return fmt::format("runs/{}-{:.40}", stamp.data(), table.stem().string());
}

}  // namespace

bool RunFolder::has_result() const { return holds(path_, result_name); }

bool RunFolder::is_sweep() const { return holds(path_, manifest_name); }

fs::path RunFolder::checkpoint_file() const { return path_ / checkpoint_name; }

Result RunFolder::load() const {
  if (is_sweep()) {
    throw InputError(path_.string() + " holds a sweep. Name one of the run folders in it.");
  }
  if (!has_result()) {
    throw InputError(path_.string() +
                     (holds(path_, experiment_name)
                          ? " has no result yet. If its run has died, `lawsmith resume` ends it."
                          : " is not a run folder: it holds no result.json"));
  }
  const fs::path file = path_ / result_name;
  return result_from_json(read_file(file, max_result_megabytes), file.string());
}

std::optional<Result> RunFolder::load_if_whole() const {
  try {
    if (has_result()) return load();
  } catch (const InputError& error) {
    const std::string damaged = (path_ / result_name).string() + " is damaged";
    if (!std::string_view(error.what()).starts_with(damaged)) throw;
  }
  return std::nullopt;
}

fs::path RunFolder::experiment_file() const {
  if (holds(path_, experiment_name)) return path_ / experiment_name;
  throw InputError(fmt::format("{} has nothing to resume yet, or is no run folder: it holds no {}",
                               path_.string(), experiment_name));
}

Checkpoint RunFolder::load_checkpoint() const {
  if (holds(path_, checkpoint_name)) {
    return decode_checkpoint(read_file(checkpoint_file(), max_checkpoint_megabytes),
                             checkpoint_file().string());
  }
  return has_result() ? checkpoint_from(load()) : Checkpoint{.searches = {Snapshot{}}};
}

std::optional<RowSample> RunFolder::load_sample() const {
  if (!holds(path_, sample_name)) return std::nullopt;
  const fs::path file = path_ / sample_name;
  return decode_sample(read_file(file, max_sample_megabytes), file.string());
}

RunWriter RunWriter::create(const std::optional<fs::path>& path, const fs::path& table) {
  const std::string name = path ? path->string() : new_folder_name(table);
  for (int copy = 1;; ++copy) {
    const fs::path folder = copy == 1 ? name : fmt::format("{}-{}", name, copy);
    if (auto held = claim(folder)) return {folder, std::move(*held)};
    if (!path) continue;
    throw InputError(fmt::format(
        "{} already holds a run or an {}. Choose another with --out, or use `lawsmith resume`.",
        name, experiment_name));
  }
}

RunWriter RunWriter::reopen(const RunFolder& folder) {
  auto held = lock(folder.path());
  if (!held) throw InputError(folder.path().string() + " is in use by a run that is still going.");
  RunWriter writer(folder.path(), std::move(*held));
  writer.durability_ = Durability::power_cut;
  return writer;
}

void RunWriter::begin(const Experiment& experiment, Checkpoint checkpoint) {
  begin(experiment.data.file, experiment.document.to_yaml(), std::move(checkpoint));
}

void RunWriter::begin(const fs::path& table, std::string_view experiment, Checkpoint checkpoint) {
  try {
    if (table != "-" && fs::is_regular_file(table)) table_ = fs::relative(table, path_);
    if (auto old = RunFolder(path_).load_if_whole()) {
      // Should this process die, the old result must not pass for the end of the new budget.
      old->stopped = name_of(Stopped::interrupted);
      save(*old);
    }
    write(experiment_name, experiment);
    save(std::move(checkpoint));
  } catch (const std::system_error& error) {
    refuse_folder(path_, error.code());
  }
}

void RunWriter::keep(const RowSample& sample) {
  try {
    write(sample_name, encode(sample));
  } catch (const std::system_error&) {
    return;  // A report then reads the table, or says that it cannot.
  }
}

void RunWriter::save(Checkpoint checkpoint) {
  checkpoint.table = table_;
  write(checkpoint_name, encode(checkpoint));
}

void RunWriter::save(const Result& result) { write(result_name, to_json(result)); }

void RunWriter::write(const char* name, std::string_view text) {
  // Waiting for the disk would take longer than a short run does, and that is quickly done again.
  if (durability_ != Durability::power_cut &&
      std::chrono::steady_clock::now() - opened_ > std::chrono::seconds(1)) {
    if (holds(path_, experiment_name)) flush_to_disk(path_ / experiment_name);
    durability_ = Durability::power_cut;
  }
  write_atomically(path_ / name, text, durability_);
}

}  // namespace lawsmith::core
