#pragma once

#include <atomic>

#include "gladder/ladder/word_graph.h"
#include "session.h"
#include "shelf.h"

namespace gladder::web {

/// All that the server remembers between requests. Any thread may use it.
class Workspace {
 public:
  explicit Workspace(const life::SimulationOptions& engines) : options(engines) {}

  /// Throws LimitError if the process has no room for `bytes` more within its bound.
  void require_free_memory(std::size_t bytes = 0) const;

  const life::SimulationOptions options;
  const ladder::WordGraph english{ladder::Lexicon::english()};
  Shelf<Session> sessions{"simulation"};
  Shelf<const ladder::WordGraph> lists{"word list"};
  /// Ends all long work, when the server stops.
  std::atomic<bool> is_closing = false;
};

}  // namespace gladder::web
