#pragma once

#include <map>
#include <string>

#include "gladder/life/rule.h"
#include "rule/transition.h"

namespace gladder::life {

inline constexpr int kMaxStates = 256;

/// All that is known about a rule.
struct RuleDefinition {
  std::string name;
  Transition transition;
  std::map<State, Colour> colours = {};
  /// The text of its rule file, if it has one.
  std::string file_text = {};
  /// Whether that came inside a pattern or an archive, so that the name alone will not find it.
  bool is_enclosed = false;
  /// For a rule that works on blocks, their side.
  int period_in_space = 1;
  /// What files call it, if Golly has the rule only under another spelling; otherwise empty.
  std::string name_in_files = {};
  /// Whether it was given by a name, under which a user's own rule file comes first.
  bool yields_to_file = false;

  [[nodiscard]] static const RuleDefinition& of(const Rule& rule);
  [[nodiscard]] Rule to_rule() &&;
};

[[nodiscard]] int states_of(const Transition& transition);

}  // namespace gladder::life
