#pragma once

#include <array>
#include <optional>

#include "gladder/life/automaton.h"
#include "rule/definition.h"

namespace gladder::life {

/// What the fast engines do to the cells that they hold, in steps from even and odd generations.
///
/// Where a pattern holds the cells that differ from a B0 rule's background, these are the
/// transitions of such differences, under which empty space stays empty.
class Steps {
 public:
  /// The automaton's rule must outlive this.
  explicit Steps(const Automaton& automaton);

  [[nodiscard]] const Transition& from(bool odd_generation) const {
    const std::optional<Transition>& own = of_differences_[odd_generation ? 1 : 0];
    return own ? *own : rule_->transition_from(odd_generation);
  }

 private:
  const RuleDefinition* rule_;
  std::array<std::optional<Transition>, 2> of_differences_;
};

}  // namespace gladder::life
