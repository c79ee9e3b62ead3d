#include "rule/mcell/mcell.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "gladder/error.h"
#include "rule/mcell/games.h"
#include "text_input.h"

namespace gladder::life {
namespace mcell {
namespace {

struct Game {
  std::string_view title;
  std::string_view word;
  RuleDefinition (*parse)(std::string_view word, std::string_view text);
  /// If a rule can do without the word: what it starts with, then a number, and then this.
  std::string_view start = {};
  std::string_view after_number = {};
};

constexpr auto kGames = std::to_array<Game>({
    {"Vote for Life", "Vote,", parse_vote},
    {"Weighted Life", "WeightedLife,", parse_weighted_life, "NW", ",NN"},
    {"Weighted Generations", "WeightedGen,", parse_weighted_generations},
    {"Rules table", "RulesTable,", parse_rules_table},
    {"Cyclic CA", "Cyclic,", parse_cyclic, "R", "/T"},
    {"General binary", "GeneralBinary,", parse_general_binary, "C", ",N"},
    {"Neumann binary", "NeumannBinary,", parse_neumann_binary},
    {"Margolus", "Margolus,", parse_blocks},
    {"1-D binary", "1DBinary,", parse_row_binary, "R", ",W"},
    {"1-D totalistic", "1DTotalistic,", parse_row_totalistic},
});

bool is_bare_rule_of(const Game& game, Scanner text) {
  if (game.start.empty() || !text.take(game.start)) return false;
  text.take("-");
  return text.number() && text.take(game.after_number);
}

}  // namespace

void refuse_item(std::string_view item, std::string_view example) {
  throw InputError(
      fmt::format("'{}' has no place in it; write it like {}", excerpt(item), example));
}

}  // namespace mcell

std::optional<RuleDefinition> parse_mcell_game(std::string_view text) {
  for (const mcell::Game& game : mcell::kGames) {
    Scanner scanner(text);
    if (!scanner.take(game.word) && !is_bare_rule_of(game, scanner)) continue;
    return game.parse(game.word, scanner.rest());
  }
  return std::nullopt;
}

std::string spelling_of(const MCellRule& given, int highest_state) {
  const std::string title = lower_case(given.game);
  if (title.empty() || title == "life" || title == "generations" || title == "larger than life") {
    return given.rule;
  }
  for (const mcell::Game& game : mcell::kGames) {
    if (lower_case(game.title) != title) continue;
    if (given.rule.empty()) throw InputError(fmt::format("{} needs a line #RULE", game.title));
    std::string spelling = given.rule;
    if (!Scanner(spelling).take(game.word)) spelling.insert(0, game.word);
    if (game.parse != mcell::parse_rules_table) return spelling;
    // A table need not mention all the states that its cells have.
    const int wanted = mcell::kTableSettings + (highest_state * mcell::kEntriesForState) + 1;
    for (auto fields = std::ssize(split(given.rule, ", ")); fields < wanted; ++fields) {
      spelling += ",0";
    }
    return spelling;
  }
  throw InputError(
      fmt::format("MCell's game '{}' is not supported; name a rule file in a line '#GOLLY Name'",
                  excerpt(given.game)));
}

std::optional<MCellRule> as_mcell_rule(std::string_view name) {
  for (const mcell::Game& game : mcell::kGames) {
    if (!name.starts_with(game.word)) continue;
    return MCellRule{std::string(game.title), std::string(name.substr(game.word.size()))};
  }
  return std::nullopt;
}

}  // namespace gladder::life
