#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/installation.hpp"

namespace lawsmith::cli {

struct Flag {
  std::string name;
  std::string value;  ///< What help calls its value; empty for a switch.
  std::string help;
  bool repeats = false;
};

/// What the user typed after a command's name.
struct Arguments {
  core::Installation installation;
  std::vector<std::string> operands;
  std::map<std::string, std::vector<std::string>> flags;

  [[nodiscard]] bool has(const std::string& flag) const { return flags.contains(flag); }
  [[nodiscard]] std::vector<std::string> all(const std::string& flag) const;
  [[nodiscard]] std::optional<std::string> value(const std::string& flag) const;
};

struct Command {
  std::string name;
  std::vector<std::string> operands;  ///< One in brackets may be left out.
  std::string summary;
  std::string details;
  std::vector<Flag> flags;
  int (*run)(const Arguments&);  ///< Returns the exit status.
};

/// Parses the words and runs the command, or prints its help.
int invoke(const Command& command, const std::vector<std::string>& words);

// Each is defined in the file of its name, and listed in main.cpp.
Command fit_command();
Command run_command();
Command resume_command();
Command predict_command();
Command export_command();
Command report_command();
Command refit_command();
Command plugins_command();
Command check_command();
Command new_command();

}  // namespace lawsmith::cli
