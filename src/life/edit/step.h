#pragma once

#include <string>

#include "gladder/life/edit_history.h"

namespace gladder::life {

struct EditHistory::Step {
  /// Stored as its number.
  enum class Kind { edit, selection, run };

  Kind kind = Kind::edit;
  /// What led to the draft.
  std::string action;
  Draft draft;
  /// For the step's own copy of the name and the comments. The cells count by themselves.
  std::optional<Reservation> text_memory = {};
};

}  // namespace gladder::life
