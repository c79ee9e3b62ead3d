#include "rule/generations/generations.h"

#include <fmt/format.h>

#include "gladder/error.h"
#include "rule/life_like/life_like.h"
#include "rule/scanner.h"

namespace gladder::life {

std::optional<RuleDefinition> parse_generations(std::string_view text) {
  // Take the number of states out, from the front or the back; a two-state spelling remains.
  std::optional<std::int64_t> states;
  std::string remainder;
  if (Scanner front(text); front.take("G")) {
    states = front.number();
    front.take("/");
    remainder = front.rest();
  } else if (const std::size_t slash = text.rfind('/'); slash != std::string_view::npos) {
    Scanner back(text.substr(slash + 1));
    if (!back.take("C")) back.take("G");
    states = back.number();
    const std::string suffix = lower_case(back.rest());
    if (!suffix.empty() && suffix != "v" && suffix != "h") return std::nullopt;
    remainder = fmt::format("{}{}", text.substr(0, slash), suffix);
  }
  const auto lists = split_count_lists(remainder);
  if (!states || !lists) return std::nullopt;
  return as_given_in(*lists, define_generations(table_of(*lists), *states));
}

RuleDefinition define_generations(const SquareTable& lives, std::int64_t states) {
  if (states < 2 || states > kMaxStates) {
    throw InputError(fmt::format("a Generations rule has 2 to 256 states, not {}", states));
  }
  if (states > 2 && lives[0]) throw InputError("a Generations rule cannot have B0");
  return define_square_rule(lives, static_cast<int>(states));
}

}  // namespace gladder::life
