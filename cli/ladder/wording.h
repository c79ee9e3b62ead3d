#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "gladder/ladder/puzzle.h"

namespace gladder::cli {

/// How many ladders JSON holds unless --limit says otherwise.
inline constexpr int kLaddersInJson = 1000;

/// "1 step", "2 steps".
[[nodiscard]] std::string counted(const BigInt& count, std::string_view noun);

/// The words with blanks between them. With `colour`, the changed letters stand out.
[[nodiscard]] std::string ladder_text(const ladder::Lexicon& lexicon, const ladder::Ladder& ladder,
                                      bool colour = false);

using ShowLadder = std::function<void(const ladder::Ladder&)>;

/// `answer` in JSON, with the ladders that `list` shows as its last field. Each becomes text at
/// once, since a Record of a million ladders would be ten times the size.
[[nodiscard]] std::string json_with_ladders(Record answer,
                                            const std::function<void(const ShowLadder&)>& list);

/// "on par" or "2 over par".
[[nodiscard]] std::string against_par(std::size_t steps, std::size_t par);

/// Lines that say whether a valid ladder is a shortest one, and which of its words are uncommon.
[[nodiscard]] std::string remarks_on(const ladder::Verdict& verdict);

}  // namespace gladder::cli
