#pragma once

#include <string>
#include <vector>

#include "run/turns.hpp"

namespace lawsmith::cli {

/// Shows a search on stderr: live on a terminal, and otherwise as a line now and then.
class Progress {
 public:
  Progress(const core::Budget& budget, bool has_several_targets);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { erase(); }

  void operator()(const core::RunProgress& state);
  /// Wipes the live display, so that other text takes its place.
  void erase();

 private:
  [[nodiscard]] std::string bar(const core::RunProgress& state) const;
  void draw(const core::RunProgress& state);
  void print_leader(const core::RunProgress& state) const;

  core::Budget budget_;
  bool names_target_;
  bool live_;
  double due_;
  std::size_t lines_drawn_ = 0;
};

}  // namespace lawsmith::cli
