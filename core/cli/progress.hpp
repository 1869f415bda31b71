#pragma once

#include <string>
#include <vector>

#include "search/search.hpp"

namespace lawsmith::cli {

/// Shows a search on stderr: live on a terminal, and otherwise as a line now and then.
class Progress {
 public:
  Progress(const Problem& problem, const core::Budget& budget);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { erase(); }

  void operator()(const core::SearchState& state);
  /// Wipes the live display, so that other text takes its place.
  void erase();

 private:
  [[nodiscard]] std::string bar(const core::SearchState& state) const;
  void draw(const core::SearchState& state);
  void print_leader(const core::SearchState& state) const;

  const Problem& problem_;
  core::Budget budget_;
  bool live_;
  double due_;
  std::size_t lines_drawn_ = 0;
};

}  // namespace lawsmith::cli
