#include "formats/usual_limit.hpp"

#include <fmt/format.h>

#include "formats/text/text.hpp"

namespace mandelscope::formats {

bool has_unread_limit(const Fields& fields, std::vector<std::string>& notes) {
  constexpr std::string_view kNames =
      " iterations iteration iters iter maxiterations maximumiterations maxiters maxiter maxit "
      "iterationlimit "
      "limit depth maxdepth ";
  for (const Field& field : fields.all()) {
    std::string name = lower_case(field.key.substr(field.key.rfind('.') + 1));
    std::erase_if(name, [](char letter) { return !is_letter(letter); });
    if (!contains(kNames, " " + name + " ")) continue;
    notes.push_back(fmt::format("The limit is automatic: this format has no key {}, as on line {}.",
                                excerpt(field.key), field.line));
    return true;
  }
  return false;
}

std::optional<std::uint64_t> read_limit(const Fields& fields, std::string_view key, std::string_view usual,
                                        std::vector<std::string>& notes) {
  if (fields.find(key) == nullptr && has_unread_limit(fields, notes)) return std::nullopt;
  return fields.get(key, usual).iterations();
}

}  // namespace mandelscope::formats
