#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gladder/context.h"
#include "gladder/ladder/lexicon.h"
#include "gladder/progress.h"

namespace gladder::ladder {

class GraphIndex;

/// What one step of a ladder may do to a word.
struct Moves {
  bool change = true;
  bool insert = false;
  bool remove = false;
  bool anagram = false;

  /// Reads a list such as "change,insert,delete,anagram". Throws InputError.
  [[nodiscard]] static Moves parse(std::string_view names);
};

/// The words of a lexicon, joined by moves. Immutable: copies and threads share one index.
///
/// Making one is free. Words are indexed when a query first needs them, one length at a time.
/// The index counts against the budget of the job that made it, for as long as the graph lives.
class WordGraph {
 public:
  explicit WordGraph(Lexicon lexicon, Moves moves = {});

  [[nodiscard]] const Lexicon& lexicon() const;
  [[nodiscard]] Moves moves() const;

  /// Indexes every word now, so that no query has to.
  void prepare(const Progress& progress = {}) const;
  /// The listed words one move from `word`, which need not be listed, in the lexicon's order.
  [[nodiscard]] std::vector<std::string> neighbours(std::string_view word) const;

 private:
  friend const GraphIndex& index_of(const WordGraph& graph) { return *graph.index_; }

  std::shared_ptr<const GraphIndex> index_;
};

struct Neighbour {
  std::string word;
  std::size_t steps = 0;
};

/// The listed words at most `steps` moves from `word`, which need not be listed and is not among
/// them. The nearest come first, and then they are in the lexicon's order.
[[nodiscard]] std::vector<Neighbour> words_near(const WordGraph& graph, std::string_view word,
                                                std::size_t steps, const Context& context = {});

/// `graph.prepare()` as a job.
void prepare(const WordGraph& graph, const Context& context);

}  // namespace gladder::ladder
