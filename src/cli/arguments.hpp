#pragma once

#include <fmt/format.h>

#include <map>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "base/error.hpp"
#include "cli/grammar.hpp"

namespace mandelscope::cli {

// A command line, split up but still text. It also has "--help" and "--version" if they were given.
struct CommandLine {
  const Command* command = nullptr;
  std::vector<std::string> operands;
  std::map<std::string, std::vector<std::string>, std::less<>> values;

  bool has(std::string_view flag) const { return values.contains(flag); }

  // What `parse` makes of a flag's value, if it was given. An InputError gets the flag's name in front.
  template <typename Parse>
  auto get(std::string_view flag, const Parse& parse) const
      -> std::optional<std::invoke_result_t<Parse, const std::string&>> {
    const auto found = values.find(flag);
    if (found == values.end()) return std::nullopt;
    return parsed(flag, found->second.back(), parse);
  }

  // Parses each value of a flag that takes several.
  template <typename Parse>
  auto get_all(std::string_view flag, const Parse& parse) const {
    std::vector<std::invoke_result_t<Parse, const std::string&>> all;
    if (const auto found = values.find(flag); found != values.end()) {
      for (const std::string& value : found->second) all.push_back(parsed(flag, value, parse));
    }
    return all;
  }

  // Like `get`, but leaves the target as it is if the flag was not given.
  template <typename Target, typename Parse>
  void read(std::string_view flag, Target& target, const Parse& parse) const {
    if (auto value = get(flag, parse)) target = std::move(*value);  // NOLINT: Target may be optional too
  }

 private:
  template <typename Parse>
  static auto parsed(std::string_view flag, const std::string& value, const Parse& parse) {
    try {
      return parse(value);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", flag, error.what()));
    }
  }
};

// The words after the program's name. Throws InputError.
CommandLine parse_arguments(std::span<const char* const> words);

}  // namespace mandelscope::cli
