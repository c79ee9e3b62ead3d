#pragma once

#include <mutex>
#include <tuple>

#include "gladder/ladder/word_graph.h"

namespace gladder::web {

/// A list of words, with its index for plain ladders and for the other moves that were last asked
/// for. Any thread may use it.
class WordList {
 public:
  explicit WordList(const ladder::Lexicon& lexicon) : plain_(lexicon), other_(plain_) {}

  [[nodiscard]] ladder::WordGraph graph(ladder::Moves moves = {}) {
    const auto flags = [](ladder::Moves of) {
      return std::tuple(of.change, of.insert, of.remove, of.anagram);
    };
    if (flags(moves) == flags(plain_.moves())) return plain_;
    const std::scoped_lock lock(mutex_);
    if (flags(moves) != flags(other_.moves())) other_ = ladder::WordGraph(plain_.lexicon(), moves);
    return other_;
  }

 private:
  const ladder::WordGraph plain_;
  std::mutex mutex_;
  ladder::WordGraph other_;
};

}  // namespace gladder::web
