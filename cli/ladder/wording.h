#pragma once

#include <string>
#include <string_view>

#include "gladder/ladder/ladder_set.h"
#include "json_line.h"

namespace gladder::cli {

/// How many ladders JSON holds unless --limit says otherwise.
inline constexpr int kLaddersInJson = 1000;

/// "1 step", "2 steps".
[[nodiscard]] std::string counted(const BigInt& count, std::string_view noun);

/// The words with blanks between them. With `colour`, the changed letters stand out.
[[nodiscard]] std::string ladder_text(const ladder::Ladder& ladder, bool colour = false);

/// The members that every answer in JSON starts with: from, to, steps and count.
[[nodiscard]] Json answer_json(const ladder::LadderSet& ladders, const BigInt& count);

/// "on par" or "2 over par".
[[nodiscard]] std::string against_par(std::size_t steps, std::size_t par);

}  // namespace gladder::cli
