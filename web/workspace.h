#pragma once

#include <atomic>
#include <utility>

#include "gladder/ladder/word_graph.h"
#include "id_table.h"
#include "session.h"

namespace gladder::web {

/// All that the server remembers between requests. Any thread may use it.
class Workspace {
 public:
  explicit Workspace(Context shared) : context(std::move(shared)) {}

  /// Throws LimitError unless the budget has room for `bytes` more, and for what a request needs
  /// beside them.
  void require_free_memory(std::size_t bytes = 0) const {
    constexpr double kForAnyRequest = 2 << 20;
    if (!context.memory.allows(kForAnyRequest + static_cast<double>(bytes))) {
      context.memory.refuse("all that is open in the viewer");
    }
  }

  /// Every job of the server draws on its one budget.
  const Context context;
  const ladder::WordGraph english{ladder::Lexicon::english()};
  IdTable<Session> sessions{"simulation"};
  IdTable<const ladder::WordGraph> lists{"word list"};
  /// Ends all long work, when the server stops.
  std::atomic<bool> is_closing = false;
};

}  // namespace gladder::web
