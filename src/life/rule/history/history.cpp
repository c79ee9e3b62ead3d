#include "rule/history/history.h"

#include "gladder/error.h"
#include "rule/diagram.h"
#include "rule/registry.h"
#include "rule/scanner.h"
#include "rule/square.h"

namespace gladder::life {
namespace {

// The odd states are the live ones.
enum HistoryState { kNeverLive, kLive, kOnceLive, kMarkedLive, kMarkedDead, kStartLive, kWall };

// The summary is the live neighbours, and this bit for a wall among them.
constexpr unsigned kTouchesWall = 1U << 9;

int next_history_state(const SquareTable& lives, unsigned summary, int centre) {
  if (centre == kWall) return kWall;
  const unsigned neighbours = summary & kMooreCells;
  if (centre % 2 == 0) {
    if (!lives[neighbours]) return centre;
    return centre == kMarkedDead ? kMarkedLive : kLive;
  }
  if ((summary & kTouchesWall) == 0 && lives[neighbours | kCentreCell]) return centre;
  return centre == kLive ? kOnceLive : kMarkedDead;
}

}  // namespace

std::optional<RuleDefinition> parse_history(std::string_view text) {
  constexpr std::string_view kSuffix = "history";
  if (!lower_case(text).ends_with(kSuffix)) return std::nullopt;
  text.remove_suffix(kSuffix.size());
  if (lower_case(text).ends_with(kSuffix)) throw InputError("History can be added only once");
  const auto base = parse_built_in_rule(text);
  if (!base) return std::nullopt;
  const auto* square = std::get_if<SquareTransition>(&base->transition);
  if (square == nullptr || square->states != 2 || square->lives[0]) {
    throw InputError("History needs a two-state rule on a 3x3 neighbourhood, without B0");
  }

  const unsigned seen =
      depends_only_on(square->lives, 0) ? kMooreCells : smallest_neighbourhood(square->lives);
  const auto include = [&](int, Summary summary, unsigned cell, int state) {
    if ((cell & seen) == 0) return summary;
    return summary | (state == kWall ? kTouchesWall : state % 2 * cell);
  };
  const auto decide = [&](int centre, Summary summary) {
    return next_history_state(square->lives, summary, centre);
  };
  return RuleDefinition{(base->name == "B3/S23" ? "Life" : base->name) + "History",
                        diagram_from_summary(kWall + 1, 8, include, decide),
                        {{kLive, {0, 255, 0}},
                         {kOnceLive, {0, 0, 128}},
                         {kMarkedLive, {216, 255, 216}},
                         {kMarkedDead, {255, 0, 0}},
                         {kStartLive, {255, 255, 0}},
                         {kWall, {96, 96, 96}}}};
}

}  // namespace gladder::life
