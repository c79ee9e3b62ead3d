#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gladder/life/geometry.h"

namespace gladder::life {

struct RuleDefinition;

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  friend bool operator==(const Colour&, const Colour&) = default;
};

/// How cells change from one generation to the next: an immutable value, cheap to copy.
class Rule {
 public:
  /// Conway's Life, B3/S23.
  Rule();

  /// Reads a rule in any of its spellings, without a grid suffix. A name is looked up as a `.rule`
  /// file in `folders`, then in $GLADDER_RULES, then among the well-known names that have a
  /// description, then in an installed Golly, then among the other names. Throws InputError.
  [[nodiscard]] static Rule parse(std::string_view text,
                                  const std::vector<std::filesystem::path>& folders = {});
  /// Reads the content of a `.rule` file, which messages call `file_name`. Throws InputError, or
  /// LimitError if a table is too intricate to compile.
  [[nodiscard]] static Rule from_file_text(std::string_view text,
                                           std::string_view file_name = "rule");

  /// The canonical spelling.
  [[nodiscard]] const std::string& name() const;
  /// The number of states, from 2 to 256.
  [[nodiscard]] int states() const;
  /// The colour that the rule itself gives to a state, if any.
  [[nodiscard]] std::optional<Colour> colour(State state) const;

 private:
  friend RuleDefinition;

  explicit Rule(std::shared_ptr<const RuleDefinition> definition);

  std::shared_ptr<const RuleDefinition> definition_;
};

struct NamedRule {
  std::string_view name;
  std::string_view spelling;
  /// Only the best-known rules have one.
  std::string_view description;
};

/// The names that `Rule::parse` knows without a file. Case, blanks, hyphens and apostrophes matter
/// only where two names differ in nothing else.
[[nodiscard]] std::span<const NamedRule> well_known_rules();
/// Those whose name holds `word` or whose spelling is `word`, or else those with the nearest names.
[[nodiscard]] std::vector<NamedRule> search_well_known_rules(std::string_view word);

}  // namespace gladder::life
