#pragma once

// History, Super and Investigator are suffixes. Each adds states to a two-state rule, its base.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "rule/square.h"

namespace gladder::life {

class BaseRule {
 public:
  /// How far the base has got in judging a cell; 0 before the first neighbour. Neighbours that
  /// leave it with the same choices give the same value, which keeps a diagram's summaries few.
  using Progress = std::uint32_t;

  /// Nullopt unless `text` is a rule and then `suffix`. Throws InputError if it cannot be a base.
  [[nodiscard]] static std::optional<BaseRule> parse(std::string_view text,
                                                     std::string_view suffix);

  /// How many neighbours the diagram reads: 4 or 8.
  [[nodiscard]] int neighbours() const { return diagram_.neighbours; }
  /// Whether the neighbourhood has this cell. That follows the base's spelling, not its table,
  /// because the added states act even from cells that the base ignores.
  [[nodiscard]] bool is_near(unsigned cell) const { return (spelled_.cells & cell) != 0; }

  /// To be called for each neighbour of the diagram in turn, near or not.
  [[nodiscard]] Progress after(Progress progress, bool is_centre_live, bool is_live) const {
    const auto& branches = diagram_.branches;
    const std::uint32_t at =
        progress == 0 ? branches[diagram_.root + (is_centre_live ? 1 : 0)] : progress - 1;
    return branches[at + (is_live ? 1 : 0)] + 1;
  }
  /// After the last neighbour: whether the cell is born, or survives.
  [[nodiscard]] static bool lives(Progress progress) { return progress - 1 == 1; }

  /// The suffixed rule, under its canonical name.
  [[nodiscard]] RuleDefinition define(TreeTransition transition,
                                      std::map<State, Colour> colours) const;

 private:
  BaseRule(const SpelledSquare& spelled, std::string_view text, std::string_view suffix);

  SpelledSquare spelled_;
  /// The base as it was given.
  std::string text_;
  std::string suffix_;
  TreeTransition diagram_;
};

}  // namespace gladder::life
