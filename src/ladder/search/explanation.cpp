#include "search/explanation.h"

#include <fmt/format.h>

#include "lexicon/word_table.h"
#include "search/layered_graph.h"
#include "text_input.h"

namespace gladder::ladder {

std::string explain_unlisted(const Lexicon& lexicon, std::string_view word) {
  const WordTable& table = table_of(lexicon);
  const std::string shown = excerpt(lexicon.normalise(word));
  if (table.withholds(table.key(word))) return fmt::format("'{}' is left out as offensive", shown);
  std::string text = fmt::format("'{}' is not in the list", shown);
  if (lexicon.size() == 0) return text + ", which is empty";
  const std::vector<std::string> near = lexicon.suggest(word);
  for (std::size_t i = 0; i < near.size(); ++i) {
    text += i == 0 ? "; did you mean " : i + 1 == near.size() ? " or " : ", ";
    text += excerpt(near[i]);
  }
  return near.empty() ? text : text + "?";
}

std::string LadderSet::explanation() const {
  if (!empty()) return "";
  const std::vector<std::string>& culprits = graph_->culprits;
  const WordTable& table = table_of(graph_->lexicon);
  const std::string first = excerpt(table.shown(culprits.front()));
  const std::string last = excerpt(table.shown(culprits.back()));
  switch (obstacle()) {
    case Obstacle::unlisted:
      return explain_unlisted(graph_->lexicon, culprits.front());
    case Obstacle::lengths: {
      const std::size_t from = table.alphabet.length_of(culprits.front());
      const std::size_t to = table.alphabet.length_of(culprits.back());
      return fmt::format(
          "'{}' and '{}' differ in length ({} and {} letters), and the moves do not "
          "include {}",
          first, last, from, to, from < to ? "insert" : "delete");
    }
    case Obstacle::no_neighbours:
      return fmt::format("'{}' has no neighbours in the list", first);
    case Obstacle::avoided:
      return culprits.size() == 1
                 ? fmt::format("'{}' is needed, but is to be avoided", first)
                 : fmt::format("every way from '{}' to '{}' has an avoided word", first, last);
    default:
      return fmt::format("'{}' and '{}' lie in separate components of the graph", first, last);
  }
}

}  // namespace gladder::ladder
