#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace gladder::life {

struct RuleDefinition;

/// How cells change from one generation to the next: an immutable value, cheap to copy.
class Rule {
 public:
  /// Conway's Life, B3/S23.
  Rule();

  /// Reads a rule in any of its spellings, without a grid suffix. A name is looked up as a `.rule`
  /// file in `folders`, then in $GLADDER_RULES, then in an installed Golly. Throws InputError.
  [[nodiscard]] static Rule parse(std::string_view text,
                                  const std::vector<std::filesystem::path>& folders = {});

  /// The canonical spelling.
  [[nodiscard]] const std::string& name() const;
  /// The number of states, from 2 to 256.
  [[nodiscard]] int states() const;

 private:
  friend RuleDefinition;

  std::shared_ptr<const RuleDefinition> definition_;
};

}  // namespace gladder::life
