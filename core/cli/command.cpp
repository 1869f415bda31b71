#include "cli/command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/program_options/errors.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <sstream>

#include "base/strings.hpp"
#include "cli/flags.hpp"
#include "experiment/unknown_key.hpp"
#include "lawsmith/error.hpp"
#include "registry/library.hpp"

namespace lawsmith::cli {
namespace {

namespace po = boost::program_options;

std::string usage(const Command& command) {
  return fmt::format("lawsmith {} {} [options]", command.name, core::join(command.operands, " "));
}

po::options_description describe(const Command& command) {
  constexpr unsigned width = 100;
  po::options_description options("Options", width);
  for (const Flag& flag : command.flags) {
    if (flag.value.empty()) {
      options.add_options()(flag.name.c_str(), flag.help.c_str());
    } else {
      options.add_options()(flag.name.c_str(), po::value<std::string>()->value_name(flag.value),
                            flag.help.c_str());
    }
  }
  options.add_options()("help,h", "show this help");
  return options;
}

/// Takes a word such as `-a*x` for an operand.
std::vector<po::option> take_negated_formula(std::vector<std::string>& words) {
  const std::string& word = words.front();
  if (!word.starts_with('-') || word.starts_with("--") || word == "-h") return {};
  po::option operand("", {word});
  words.erase(words.begin());
  return {operand};
}

Arguments parse(const Command& command, const po::options_description& options,
                const std::vector<std::string>& words) {
  // An abbreviation would change its meaning when a flag is added.
  constexpr int style = po::command_line_style::unix_style ^ po::command_line_style::allow_guessing;
  Arguments arguments{{core::program_location().parent_path().parent_path()}};
  try {
    po::command_line_parser parser(words);
    if (std::ranges::count(command.operands, "FORMULA") > 0)
      parser.extra_style_parser(take_negated_formula);
    const auto parsed = parser.options(options).style(style).run();
    for (const po::option& option : parsed.options) {
      auto& values =
          option.position_key >= 0 ? arguments.operands : arguments.flags[option.string_key];
      values.push_back(option.value.empty() ? "" : option.value[0]);
    }
  } catch (const po::unknown_option& error) {
    std::vector<std::string> names{"--help"};
    for (const Flag& flag : command.flags) names.push_back("--" + flag.name);
    throw InputError(fmt::format("{} has no option {}.{}", command.name,
                                 core::in_quotes(error.get_option_name()),
                                 did_you_mean(error.get_option_name(), names)));
  } catch (const po::error& error) {
    throw InputError(error.what());
  }
  return arguments;
}

void check_counts(const Command& command, const Arguments& arguments) {
  const std::size_t given = arguments.operands.size();
  if (given > command.operands.size()) {
    throw InputError(fmt::format("unexpected {}. Usage: {}",
                                 core::in_quotes(arguments.operands.back()), usage(command)));
  }
  if (given < command.operands.size() && !command.operands[given].starts_with('[')) {
    throw InputError(
        fmt::format("{} is missing. Usage: {}", command.operands[given], usage(command)));
  }
  for (const Flag& flag : command.flags) {
    if (!flag.repeats && arguments.all(flag.name).size() > 1) {
      throw InputError(fmt::format("--{} is given twice.", flag.name));
    }
  }
}

}  // namespace

std::vector<std::string> Arguments::all(const std::string& flag) const {
  return has(flag) ? flags.at(flag) : std::vector<std::string>{};
}

std::optional<std::string> Arguments::value(const std::string& flag) const {
  return has(flag) ? std::optional(flags.at(flag).front()) : std::nullopt;
}

int invoke(const Command& command, const std::vector<std::string>& words) {
  const po::options_description options = describe(command);
  const Arguments arguments = parse(command, options, words);
  if (arguments.has("help")) {
    std::ostringstream flags;
    flags << options;
    fmt::print("Usage: {}\n\n{}.\n{}\n\n{}", usage(command), command.summary, command.details,
               flags.str());
    return 0;
  }
  check_counts(command, arguments);
  try {
    return command.run(arguments);
  } catch (const core::UnknownKey& error) {
    error.point_to_component(load_registry(arguments));
    throw;
  }
}

}  // namespace lawsmith::cli
