#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace lawsmith::test {

std::string read_text(const std::filesystem::path& file);

/// A new, empty folder that is removed with this object.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }
  /// Writes a file, making its folders, and returns its full path.
  std::filesystem::path write(const std::filesystem::path& name, const std::string& text) const;

 private:
  std::filesystem::path path_;
};

struct Outcome {
  int status = 0;  ///< The exit status, or minus the signal that killed the process.
  std::string out;
  std::string err;
};

using Environment = std::map<std::string, std::string>;

/// A child process that runs in `folder`. It is killed if nobody waits for it.
class Process {
 public:
  Process(std::vector<std::string> command, const std::filesystem::path& folder,
          const Environment& extra = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void signal(int number) const;
  Outcome wait();

 private:
  TempFolder streams_;
  pid_t id_ = 0;
};

inline constexpr const char* lawsmith_program = LAWSMITH_BUILD_DIR "/bin/lawsmith";

/// Runs the built program in `folder`, to its end.
Outcome run_lawsmith(const TempFolder& folder, std::vector<std::string> arguments,
                     const Environment& extra = {});

}  // namespace lawsmith::test
