#include "puzzle/difficulty.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <optional>

#include "gladder/error.h"
#include "text_input.h"

namespace gladder::ladder {
namespace {

std::optional<Range> range_in(std::string_view text) {
  const std::size_t dots = text.find("..");
  const auto least = spelled_number<std::size_t>(text.substr(0, dots));
  const auto most =
      dots == std::string_view::npos ? least : spelled_number<std::size_t>(text.substr(dots + 2));
  if (!least || !most || *least > *most) return std::nullopt;
  return Range{*least, *most};
}

}  // namespace

std::size_t letters_apart(const Moves& moves, std::u32string_view from, std::u32string_view to) {
  if (!moves.insert && !moves.remove) {
    return std::transform_reduce(from.begin(), from.end(), to.begin(), std::size_t{0}, std::plus(),
                                 std::not_equal_to());
  }
  // Levenshtein's distance, a row at a time.
  const std::size_t change = moves.change ? 1 : 2;
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char32_t letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t matched = diagonal + (letter == to[at - 1] ? 0 : change);
      diagonal = row[at];
      row[at] = std::min({matched, row[at] + 1, row[at - 1] + 1});
    }
  }
  return row.back();
}

Difficulty rate(std::size_t par, std::size_t letters_apart, std::size_t routes,
                std::size_t rare_words) {
  const std::size_t detours = par - std::min(par, letters_apart);
  const std::size_t narrowness = routes == 1 ? 2 : routes <= 3 ? 1 : 0;
  return {par + 2 * detours + narrowness + rare_words, detours, routes, rare_words};
}

std::string_view Difficulty::level() const {
  return points < kLeastMedium ? "easy" : points < kLeastHard ? "medium" : "hard";
}

Range Range::parse(std::string_view text) {
  if (const std::optional<Range> range = range_in(text)) return *range;
  throw InputError(fmt::format("'{}' is not a number or a rising range; write it like 5 or 4..6",
                               excerpt(text)));
}

Range Range::parse_difficulty(std::string_view text) {
  if (text == "easy") return {0, Difficulty::kLeastMedium - 1};
  if (text == "medium") return {Difficulty::kLeastMedium, Difficulty::kLeastHard - 1};
  if (text == "hard") return {.least = Difficulty::kLeastHard};
  if (const std::optional<Range> range = range_in(text)) return *range;
  throw InputError(fmt::format(
      "'{}' is not a difficulty; give easy, medium or hard, or points such as 10 or 8..11",
      excerpt(text)));
}

}  // namespace gladder::ladder
