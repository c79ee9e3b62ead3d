#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "gladder/ladder/word_graph.h"
#include "graph/adjacency.h"
#include "lexicon/word_table.h"

namespace gladder::ladder {

/// Words that no move leaves: those of one length or, if moves change the length, all of them.
class GraphPart {
 public:
  GraphPart(const WordTable& table, Moves moves, std::span<const WordGroup> groups)
      : table_(table), moves_(moves), groups_(groups) {}

  [[nodiscard]] WordId first() const { return groups_.front().first; }
  [[nodiscard]] WordId size() const { return groups_.back().end() - first(); }
  /// Whether vertices are in code-point order, as they are when all words have one length.
  [[nodiscard]] bool is_alphabetical() const {
    return groups_.size() == 1 && !table_.alphabet.has_graphemes();
  }
  [[nodiscard]] std::string word(Vertex vertex) const { return table_.shown(first() + vertex); }
  [[nodiscard]] std::string key(Vertex vertex) const { return table_.key(first() + vertex); }
  /// Nullopt if no word of this part has that key.
  [[nodiscard]] std::optional<Vertex> find(std::string_view key) const;
  /// The neighbours of a word that need not be listed.
  [[nodiscard]] std::vector<Vertex> probe(std::string_view key, Direction way) const;

  /// Built by the first call, which other threads wait for. `done` is the progress to report.
  [[nodiscard]] const Adjacency& adjacency(const Context& context, double done = 0) const {
    if (!is_built_) build_once(context, done);
    return built_->adjacency;
  }
  [[nodiscard]] const Adjacency& adjacency() const {
    return is_built_ ? built_->adjacency : adjacency(Context{});
  }

 private:
  struct Built {
    Reservation memory;
    Adjacency adjacency;
  };

  void build_once(const Context& context, double done) const;
  [[nodiscard]] std::unique_ptr<Built> build(const Context& context, double done) const;

  const WordTable& table_;
  Moves moves_;
  std::span<const WordGroup> groups_;
  /// The process in which a thread is building, or 0. A child of fork() would wait for ever on a
  /// mutex that one of its parent's threads held, but can tell that this is not its own.
  mutable std::atomic<int> builder_ = 0;
  mutable std::unique_ptr<Built> built_;
  mutable std::atomic<bool> is_built_ = false;
};

/// What a WordGraph holds.
class GraphIndex {
 public:
  GraphIndex(Lexicon words, Moves allowed);

  /// The part in which a word of `length` letters would be. Null if it would be empty.
  [[nodiscard]] const GraphPart* part_for(std::size_t length) const;
  [[nodiscard]] const GraphPart* part_of(std::string_view key) const {
    return part_for(table.alphabet.length_of(key));
  }
  /// Neither key need be listed.
  [[nodiscard]] bool are_neighbours(std::string_view from, std::string_view to) const;

  const Lexicon lexicon;
  const Moves moves;
  const WordTable& table;
  std::deque<GraphPart> parts;
};

}  // namespace gladder::ladder
