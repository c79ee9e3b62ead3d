#include "rule/range/catagolue.h"

#include <fmt/format.h>

#include "gladder/error.h"
#include "rule/range/range.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

/// "7t9" as "7..9".
std::optional<std::string> catagolue_span(std::string_view text) {
  Scanner scanner(text);
  const auto low = scanner.number();
  const auto high = scanner.take("t") ? scanner.number() : std::nullopt;
  if (!low || !high || !scanner.done()) return std::nullopt;
  return fmt::format("{}..{}", *low, *high);
}

/// The counts in a hexadecimal number whose lowest bit stands for 1, each followed by a comma.
std::string catagolue_counts(std::string_view digits, bool has_zero) {
  std::string list = has_zero ? "0," : "";
  for (std::size_t bit = 0; bit < 4 * digits.size(); ++bit) {
    if (hex_bit(digits, bit)) list += fmt::format("{},", bit + 1);
  }
  return list.empty() ? "," : list;
}

}  // namespace

std::optional<std::string> from_catagolue(std::string_view text) {
  Scanner scanner(text);
  const auto states = scanner.take("g") ? scanner.number() : 0;
  const auto range = scanner.take("r") ? scanner.number() : std::nullopt;
  if (!states || !range || *range > kLongestRange || !scanner.take("b")) return std::nullopt;
  const auto is_in_field = [](char c) { return is_hex_digit(c) || to_lower(c) == 't'; };
  const std::string_view birth = scanner.take_while(is_in_field);
  if (!scanner.take("s")) return std::nullopt;
  const std::string_view survival = scanner.take_while(is_in_field);
  const bool survives_alone = scanner.take("z");
  if (!scanner.done()) return std::nullopt;

  const auto birth_span = catagolue_span(birth);
  const auto survival_span = catagolue_span(survival);
  if (birth_span && survival_span && !survives_alone) {
    return fmt::format("R{},C{},M1,S{},B{},NM", *range, *states, *survival_span, *birth_span);
  }
  const std::int64_t length = *range * (*range + 1);
  for (const std::string_view digits : {birth, survival}) {
    if (std::ssize(digits) == length && std::ranges::all_of(digits, is_hex_digit)) continue;
    throw InputError(
        fmt::format("after b and s come two spans, as in r2b7t9s6t11, or at this range "
                    "{} hexadecimal digits each",
                    length));
  }
  return fmt::format("R{},C{},S{}B{}NM", *range, *states,
                     catagolue_counts(survival, survives_alone), catagolue_counts(birth, false));
}

}  // namespace gladder::life
