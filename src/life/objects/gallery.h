#pragma once

// A page of objects, with a card for each. It needs no script and no other file.

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "gladder/life/automaton.h"

namespace gladder::life {

struct Card {
  std::string_view apgcode;
  std::string_view name;
  std::int64_t count = 0;
  /// HTML, to go below those.
  std::string details;
};

struct Gallery {
  std::string_view title;
  /// HTML, to go before the cards.
  std::string opening;
  std::span<const Card> cards;
  /// Without the rule, the pictures cannot move.
  std::optional<Automaton> automaton;

  /// The rarest objects come first.
  void write(std::ostream& out) const;
};

[[nodiscard]] std::string as_html_text(std::string_view text);

}  // namespace gladder::life
