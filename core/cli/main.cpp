#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "base/strings.hpp"
#include "cli/command.hpp"
#include "cli/terminal.hpp"
#include "lawsmith/error.hpp"

namespace lawsmith::cli {
namespace {

constexpr int bad_input = 2;

std::vector<Command> commands() {
  return {fit_command(),    run_command(),   resume_command(),  predict_command(), export_command(),
          report_command(), refit_command(), plugins_command(), check_command(),   new_command()};
}

void print_overview(std::FILE* stream) {
  fmt::print(stream, "Lawsmith finds the formula behind a table of measurements.\n\nUsage:\n");
  const auto line = [&](const std::string& words, std::string_view summary) {
    fmt::print(stream, "  lawsmith {:<22}{}\n", words, summary);
  };
  for (const Command& command : commands()) {
    line(command.name + ' ' + core::join(command.operands, " "), command.summary);
  }
  line("COMMAND --help", "Show a command's options");
  line("--version", "Show the version");
}

int dispatch(const std::vector<std::string>& words) {
  if (words.empty()) {
    print_overview(stderr);
    return bad_input;
  }
  if (words[0] == "help" && words.size() > 1 && words[1] != "help") {
    return dispatch({words[1], "--help"});
  }
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    print_overview(stdout);
    return 0;
  }
  if (words[0] == "--version") {
    fmt::print("lawsmith {}\n", core::version());
    return 0;
  }
  std::vector<std::string> names;
  for (const Command& command : commands()) {
    if (command.name == words[0]) return invoke(command, {words.begin() + 1, words.end()});
    names.push_back(command.name);
  }
  throw InputError(fmt::format("there is no command {}.{}", core::in_quotes(words[0]),
                               did_you_mean(words[0], names)));
}

}  // namespace
}  // namespace lawsmith::cli

int main(int argc, char** argv) {
  using namespace lawsmith;
  try {
    const int status = cli::dispatch({argv + 1, argv + argc});
    if (std::fflush(stdout) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot write the output");
    }
    return status;
  } catch (const InputError& error) {
    cli::print_error(error.what());
    return cli::bad_input;
  } catch (...) {
    cli::print_error(core::current_error());
    return 1;
  }
}
