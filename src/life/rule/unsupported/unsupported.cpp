#include "rule/unsupported/unsupported.h"

#include <fmt/format.h>

#include <array>

#include "gladder/error.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

struct UnsupportedFamily {
  std::string_view name;
  /// The spelling has these letters in this order, and between them only digits and punctuation.
  std::string_view letters;
};

constexpr auto kUnsupportedFamilies = std::to_array<UnsupportedFamily>({
    {"BSFKL", "bsfkl"},
    {"Extended Generations and Deficient", "bsd"},
    {"Regenerating Generations", "rglbsrbrs"},
    {"Regenerating Generations", "rglbsrbrsnm"},
    {"Integer HROT", "risb"},
    {"Integer HROT", "risbnm"},
});

[[noreturn]] void refuse_family(std::string_view name) {
  throw InputError(fmt::format("{} rules are not supported", name));
}

}  // namespace

std::optional<RuleDefinition> refuse_unsupported(std::string_view text) {
  if (text.find_first_of("/,") == std::string_view::npos) return std::nullopt;
  if (Scanner(text).take("3D")) refuse_family("Three-dimensional");
  std::string letters = lower_case(text);
  std::erase_if(letters, [](char c) { return !is_lower(c); });
  for (const UnsupportedFamily& family : kUnsupportedFamilies) {
    if (letters == family.letters) refuse_family(family.name);
  }
  return std::nullopt;
}

}  // namespace gladder::life
