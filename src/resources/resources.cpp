#include "resources/resources.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"

namespace mandelscope {
namespace {

std::string_view find_file(std::span<const EmbeddedFile> files, std::string_view name) {
  const auto found = std::find_if(files.begin(), files.end(), [&](auto& file) { return file.name == name; });
  if (found == files.end()) throw Failure("the program was built without " + std::string(name));
  return found->bytes;
}

void append_expanded(std::string_view name, std::set<std::string_view>& included, std::string& source) {
  if (!included.insert(name).second) return;
  constexpr std::string_view kInclude = "#include \"";
  std::string_view rest = find_file(embedded_shaders(), name);
  while (!rest.empty()) {
    std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
    if (line.starts_with(kInclude)) {
      line.remove_prefix(kInclude.size());
      append_expanded(line.substr(0, line.find('"')), included, source);
    } else {
      source.append(line).push_back('\n');
    }
  }
}

}  // namespace

std::string_view asset(std::string_view name) {
  return find_file(embedded_assets(), name);
}

std::string shader_source(std::string_view name) {
  std::set<std::string_view> included;
  std::string source;
  append_expanded(name, included, source);
  return source;
}

}  // namespace mandelscope
