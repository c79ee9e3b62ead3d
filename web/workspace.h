#pragma once

#include <mutex>
#include <stop_token>

#include "gladder/ladder/word_graph.h"
#include "id_table.h"
#include "session.h"

namespace gladder::web {

/// All that the server remembers between requests. Any thread may use it.
class Workspace {
  std::stop_source closing_;  // Before `context`, which is made from it.

 public:
  explicit Workspace(const Context& shared)
      : context{.memory = shared.memory, .threads = shared.threads, .stop = closing_.get_token()} {}

  /// Ends all long work, when the server stops. Returns true the first time.
  bool close() { return closing_.request_stop(); }

  /// Throws LimitError unless the budget has room for what any request needs.
  void require_free_memory() const {
    constexpr double kForAnyRequest = 2 << 20;
    if (!context.memory.allows(kForAnyRequest)) {
      context.memory.refuse("all that is open in the viewer");
    }
  }

  /// Every job of the server draws on its one budget.
  const Context context;
  const ladder::WordGraph english{ladder::Lexicon::english()};
  IdTable<Session> sessions{"simulation"};
  IdTable<const ladder::WordGraph> lists{"word list"};
  /// Views that are large, or that the budget has no room for, are made and sent one at a time.
  std::mutex view_turn;
};

}  // namespace gladder::web
