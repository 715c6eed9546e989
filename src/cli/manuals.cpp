#include "cli/manuals.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include "base/version.hpp"

#include <algorithm>
#include <set>

#include "formula/catalogue/fractal.hpp"

namespace mandelscope::cli {
namespace {

constexpr std::string_view kTagline = "a fast, deep fractal explorer";

std::string replaced(std::string_view text, char letter, std::string_view replacement) {
  std::string result;
  for (const char& each : text) result += each == letter ? replacement : std::string_view(&each, 1);
  return result;
}

std::vector<std::string> names_of(const Flag& flag) {
  if (flag.short_name.empty()) return {flag.name};
  return {flag.short_name, flag.name};
}

std::string heading_of(const Flag& flag) {
  return fmt::format("{}{}{}", fmt::join(names_of(flag), ", "), flag.value.empty() ? "" : " ", flag.value);
}

std::string command_names() {
  std::string names;
  for (const Command& command : commands()) names += (names.empty() ? "" : " ") + command.name;
  return names;
}

bool takes_path(const Flag& flag) {
  return flag.value.ends_with("FILE") || flag.value == "FOLDER";
}

// Escapes text for use between single quotes in a POSIX shell or in fish.
std::string shell_quoted(std::string_view text) {
  return replaced(text, '\'', R"('\'')");
}

std::string roff(std::string_view text) {
  return replaced(text, '-', "\\-");
}

}  // namespace

std::string help_for(const Command& command) {
  std::string text = fmt::format("Usage: {}\n{}.\n", usage_of(command), command.summary);
  if (command.name.empty()) {
    text = fmt::format("Mandelscope, {}.\n\n", kTagline);
    for (const Command& each : commands()) text += fmt::format("  {:<38} {}\n", usage_of(each), each.summary);
    text += "\nEach command has its own --help, and --version prints the version. The window takes these:\n";
  }
  text += "\n";
  for (const Flag& flag : command.flags) text += fmt::format("  {:<29} {}\n", heading_of(flag), flag.help);
  return text + fmt::format("\nExit status: {}\n", kExitStatusHelp);
}

std::string man_page() {
  std::string page = fmt::format(
      ".TH MANDELSCOPE 1 \"\" \"Mandelscope {}\"\n.SH NAME\nmandelscope \\- {}\n.SH SYNOPSIS\n.nf\n",
      program_version(), kTagline);
  for (const Command& command : commands()) page += usage_of(command) + "\n";
  page +=
      ".fi\n.SH DESCRIPTION\nDraws the Mandelbrot set, the Burning Ship, their powers, hybrids and Julia "
      "sets\nat any depth, on a GPU or the CPU.\n"
      "FILE is one of its own scenes or pictures, a location from Kalles Fraktaler, Fraktaler 3, "
      "rust-fractal,\n"
      "XaoS, Fractint, Ultra Fractal or Gnofract 4D, or a palette. Flags override it.\n.SH COMMANDS\n";
  std::set<std::string> described;
  for (const Command& command : commands()) {
    page += fmt::format(".SS {}\n{}.\n", usage_of(command), roff(command.summary));
    std::vector<std::string> repeated;
    for (const Flag& flag : command.flags) {
      if (described.insert(flag.name + flag.help).second) {
        page += fmt::format(".TP\n\\fB{}\\fR\n{}.\n", roff(heading_of(flag)), roff(flag.help));
      } else {
        repeated.push_back(roff(flag.name));
      }
    }
    if (!repeated.empty()) page += fmt::format(".PP\nAs above: {}.\n", fmt::join(repeated, ", "));
  }
  page += ".SH FORMULAS\n";
  for (const catalogue::NamedFormula& formula : catalogue::named_formulas())
    page += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(formula.name), formula.lines.text());
  return page +
         fmt::format(
             ".SH EXIT STATUS\n{}\n.SH FILES\nSettings, bookmarks, the last view and compiled kernels are "
             "in folders named mandelscope\nunder the XDG base folders.\n.SH SEE ALSO\n"
             "The guide and the reference pages in /usr/share/doc/mandelscope.\n",
             kExitStatusHelp);
}

std::string bash_completion() {
  std::string flags;
  std::set<std::string> values;
  for (const Command& command : commands()) {
    std::string names = "--help";
    for (const Flag& flag : command.flags) {
      names += " " + flag.name;
      if (flag.value.empty()) continue;
      values.insert(fmt::format("    {}) words='{}'{} ;;\n", fmt::join(names_of(flag), "|"),
                                fmt::join(flag.suggestions, " "),
                                takes_path(flag) ? "" : "; compopt +o default"));
    }
    flags.insert(0, fmt::format("    {}) flags='{}' ;;\n", command.name.empty() ? "*" : command.name, names));
  }
  return fmt::format(R"(_mandelscope() {{
  local current=$2 flags words
  case ${{COMP_WORDS[1]}} in
{}  esac
  case $3 in
{}    *) if [[ $current == -* ]]; then words=$flags; elif ((COMP_CWORD == 1)); then words='{}'; fi ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _mandelscope mandelscope
)",
                     flags, fmt::join(values, ""), command_names());
}

std::string zsh_completion() {
  std::string cases;
  for (const Command& command : commands()) {
    std::string specifications;
    for (const Flag& flag : command.flags) {
      const std::string words = fmt::format("({})", fmt::join(flag.suggestions, " "));
      const std::string paths = flag.suggestions.empty()
                                    ? "_files"
                                    : fmt::format("_alternative \"names:name:{}\" files:file:_files", words);
      const std::string value =
          flag.value.empty() ? "" : fmt::format(":{}:{}", flag.value, takes_path(flag) ? paths : words);
      for (const std::string& name : names_of(flag)) {
        specifications += fmt::format("      '{}[{}]{}' \\\n", name, shell_quoted(flag.help), value);
      }
    }
    const std::string operand =
        command.name.empty()
            ? fmt::format("'1: :_alternative \"commands:command:({})\" files:file:_files'", command_names())
            : "'*:file:_files'";
    cases.insert(0, fmt::format("  {})\n    _arguments \\\n{}      {} ;;\n",
                                command.name.empty() ? "*" : command.name, specifications, operand));
  }
  return fmt::format("#compdef mandelscope\ncase ${{words[2]}} in\n{}esac\n", cases);
}

std::string fish_completion() {
  std::string script;
  for (const Command& command : commands()) {
    std::string condition = "__fish_seen_subcommand_from " + command.name;
    if (command.name.empty()) {
      condition = fmt::format("not {}{}", condition, command_names());
    } else {
      script += fmt::format("complete -c mandelscope -n __fish_use_subcommand -a {} -d '{}'\n", command.name,
                            shell_quoted(command.summary));
    }
    for (const Flag& flag : command.flags) {
      script += fmt::format("complete -c mandelscope -n '{}' -l {} -d '{}'", condition, flag.name.substr(2),
                            shell_quoted(flag.help));
      if (!flag.short_name.empty()) script += " -s " + flag.short_name.substr(1);
      if (!flag.value.empty())
        script +=
            fmt::format(" {} -a '{}'", takes_path(flag) ? "-r" : "-x", fmt::join(flag.suggestions, " "));
      script += "\n";
    }
  }
  return script;
}

}  // namespace mandelscope::cli
