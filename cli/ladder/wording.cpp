#include "ladder/wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "gladder/ladder/render.h"
#include "output.h"

namespace gladder::cli {

std::string counted(const BigInt& count, std::string_view noun) {
  return fmt::format("{} {}{}", count.to_string(), noun, count == 1 ? "" : "s");
}

std::string ladder_text(const ladder::Lexicon& lexicon, const ladder::Ladder& ladder, bool colour) {
  // Only the ends can be unlisted, so only they can hold control codes.
  std::string text = harmless(ladder.front());
  for (std::size_t step = 1; step < ladder.size(); ++step) {
    const std::string word = step + 1 < ladder.size() ? ladder[step] : harmless(ladder[step]);
    text += ' ';
    if (colour) {
      const ladder::MarkedWord parts = ladder::mark_change_in(lexicon, ladder[step - 1], word);
      text += fmt::format("{}\033[1;33m{}\033[0m{}", parts.before, parts.changed, parts.after);
    } else {
      text += word;
    }
  }
  return text;
}

std::string json_with_ladders(Record answer, const std::function<void(const ShowLadder&)>& list) {
  constexpr std::string_view kEnding = "]}";
  std::string text = answer.add("ladders", Value::List()).to_json();
  text.resize(text.size() - kEnding.size());
  list([&](const ladder::Ladder& ladder) {
    if (!text.ends_with('[')) text += ',';
    text += Value(ladder).to_json();
  });
  return text.append(kEnding);
}

std::string against_par(std::size_t steps, std::size_t par) {
  if (steps == par) return "on par";
  return fmt::format("{} {} par", std::max(steps, par) - std::min(steps, par),
                     steps > par ? "over" : "under");
}

std::string remarks_on(const ladder::Verdict& verdict) {
  std::string lines;
  if (verdict.is_shortest) {
    lines = verdict.count == 1
                ? "That is the shortest ladder there is.\n"
                : fmt::format("That is a shortest ladder, one of {}.\n", verdict.count.to_string());
  }
  if (verdict.uncommon.empty()) return lines;
  return fmt::format("{}Accepted, but not common: {}.\n", lines, fmt::join(verdict.uncommon, ", "));
}

}  // namespace gladder::cli
