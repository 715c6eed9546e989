#include "cli/arguments.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

namespace mandelscope::cli {
namespace {

const Command& command_for(std::span<const char* const> words) {
  if (words.empty()) return commands().front();
  const auto found = std::ranges::find(commands(), std::string_view(words.front()), &Command::name);
  return found == commands().end() ? commands().front() : *found;
}

void declare(CLI::App& parser, const Flag& flag, CommandLine& arguments) {
  const std::string names = flag.short_name.empty() ? flag.name : flag.short_name + "," + flag.name;
  const auto keep = [&arguments, name = flag.name](const std::string& value) {
    if (value.starts_with("--")) throw InputError(fmt::format("{} needs a value before {}", name, value));
    arguments.values[name].push_back(value);
  };
  if (flag.value.empty()) {
    parser.add_flag_callback(names, [keep] { keep(""); });
  } else if (flag.takes_several) {
    parser.add_option_function<std::vector<std::string>>(
        names, [keep](const std::vector<std::string>& values) { std::ranges::for_each(values, keep); });
  } else {
    parser.add_option_function<std::string>(names, keep)->type_name(flag.value)->take_last();
  }
}

// CLI11 would split an operand such as "[a,b]", so they are taken from the words that it leaves.
void take_operands(const std::vector<std::string>& words, CommandLine& arguments) {
  const Command& command = *arguments.command;
  bool flags_ended = false;
  for (const std::string& word : words) {
    if (!flags_ended && word == "--") {
      flags_ended = true;
    } else if (!flags_ended && word.starts_with('-')) {
      throw InputError(fmt::format("unknown flag {}", word));
    } else {
      arguments.operands.push_back(word);
    }
  }
  const std::size_t most =
      command.operand.ends_with("...") ? arguments.operands.size() : !command.operand.empty();
  if (arguments.operands.size() > most)
    throw InputError(fmt::format("unexpected \"{}\"", arguments.operands[most]));
  if (command.needs_operand && arguments.operands.empty()) throw InputError(command.operand + " is missing");
}

}  // namespace

CommandLine parse_arguments(std::span<const char* const> words) {
  CommandLine arguments{&command_for(words)};
  const Command& command = *arguments.command;
  CLI::App parser;
  parser.allow_extras()->set_help_flag();
  declare(parser, {.name = "--help", .short_name = "-h"}, arguments);
  declare(parser, {.name = "--version"}, arguments);
  for (const Flag& flag : command.flags) declare(parser, flag, arguments);

  const auto usage_error = [&](const char* cause) {
    return InputError(fmt::format("{}\nUsage: {}; --help says more", cause, usage_of(command)));
  };
  try {
    parser.parse(std::vector<std::string>(words.rbegin(), words.rend() - !command.name.empty()));
    if (!arguments.has("--help") && !arguments.has("--version")) take_operands(parser.remaining(), arguments);
  } catch (const CLI::ParseError& error) {
    throw usage_error(error.what());
  } catch (const InputError& error) {
    throw usage_error(error.what());
  }
  return arguments;
}

}  // namespace mandelscope::cli
