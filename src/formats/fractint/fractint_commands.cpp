#include "formats/fractint/fractint_commands.hpp"

#include "formats/text/text.hpp"

namespace mandelscope::formats {

bool is_set(const Fields& commands, std::string_view key) {
  const Field field = commands.get(key, "no");
  return !field.is("no") && !field.is("n") && !field.is("0") && !field.value.starts_with("0/");
}

int fractint_version(const Fields& commands) {
  constexpr int kNewest = 2004;
  constexpr int kLastUnnumbered = 1730;
  constexpr int kFirstNumbered = 1000;  // Iterated Dynamics began again from 1.0
  const Field* reset = commands.find("reset");
  if (reset == nullptr) return kNewest;
  if (reset->value.empty() || reset->is("0")) return kLastUnnumbered;
  const double given = consists_of(reset->value, kDigits) ? reset->real() : kNewest;
  return given < kFirstNumbered || given > kNewest ? kNewest : static_cast<int>(given);
}

}  // namespace mandelscope::formats
