#pragma once

#include <mutex>
#include <optional>
#include <stop_token>

#include "gladder/life/collection.h"
#include "id_table.h"
#include "server.h"
#include "session.h"
#include "shelf.h"
#include "word_list.h"

namespace gladder::web {

/// All that the server remembers between requests. Any thread may use it.
class Workspace {
  std::stop_source closing_;  // Before `context`, which is made from it.

 public:
  /// Throws FileError if a folder of patterns is missing, and InputError if the first cannot run.
  explicit Workspace(const Context& shared, const ServerOptions& options = {});

  /// Ends all long work, when the server stops. Returns true the first time.
  bool close() { return closing_.request_stop(); }

  /// Throws LimitError unless the budget has room for what any request needs.
  void require_free_memory() const;
  /// The folders are read when it is first needed, and again if `rescans`.
  [[nodiscard]] life::PatternCollection collection(bool rescans = false);

  /// Every job of the server draws on its one budget.
  const Context context;
  /// What the command was asked to open, and a text that tells a page if it has seen that before.
  const std::optional<life::Document> first_pattern;
  const std::optional<std::string> first_mark;

  IdTable<Session> sessions{"simulation"};
  Shelf shelf;
  WordList english{ladder::Lexicon::english()};
  IdTable<WordList> lists{"word list"};

  /// Views that are large, or that the budget has no room for, are made and sent one at a time.
  std::mutex view_turn;
  std::mutex thumbnail_turn;
  /// Held while a session goes onto the shelf or comes off it, so that it is always in one place.
  std::mutex shelf_turn;

 private:
  const std::vector<std::filesystem::path> pattern_folders_;
  std::mutex collection_mutex_;
  std::optional<life::PatternCollection> collection_;
};

}  // namespace gladder::web
