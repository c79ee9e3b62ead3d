#include "graph/graph_index.h"

#include "gladder/error.h"
#include "graph/moves.h"

namespace gladder::ladder {

std::optional<Vertex> GraphPart::find(std::string_view word) const {
  const Vertex vertex = table_.find(word) - first();
  return vertex < size() ? std::optional(vertex) : std::nullopt;
}

std::vector<Vertex> GraphPart::probe(std::string_view word, Direction way) const {
  std::vector<Vertex> vertices = probe_neighbours(table_, moves_, word, way);
  for (Vertex& vertex : vertices) vertex -= first();
  return vertices;
}

const Adjacency& GraphPart::adjacency() const {
  if (built_) return *adjacency_;
  const std::scoped_lock lock(building_);
  if (!built_) {
    LinkList links;
    for (const WordGroup& group : groups_) {
      if (moves_.change) link_changes(table_.alphabet, group, first(), links);
      if (moves_.anagram) link_anagrams(table_, group, first(), links);
      if (moves_.insert || moves_.remove) link_resizes(table_, group, moves_, first(), links);
    }
    adjacency_.emplace(size(), links);
    built_ = true;
  }
  return *adjacency_;
}

GraphIndex::GraphIndex(Lexicon words, Moves allowed)
    : lexicon(std::move(words)), moves(allowed), table(table_of(lexicon)) {
  const std::span groups(table.groups);
  const std::size_t groups_in_part = moves.insert || moves.remove ? groups.size() : 1;
  for (std::size_t at = 0; at < groups.size(); at += groups_in_part) {
    parts.emplace_back(table, moves, groups.subspan(at, groups_in_part));
  }
}

const GraphPart* GraphIndex::part_for(std::size_t length) const {
  if (moves.insert || moves.remove) return parts.empty() ? nullptr : &parts.front();
  const WordGroup* group = table.group_with_length(length);
  return group != nullptr ? &parts[group - table.groups.data()] : nullptr;
}

WordGraph::WordGraph(Lexicon lexicon, Moves moves)
    : index_(std::make_shared<const GraphIndex>(std::move(lexicon), moves)) {}

const Lexicon& WordGraph::lexicon() const { return index_->lexicon; }

Moves WordGraph::moves() const { return index_->moves; }

void WordGraph::prepare(const Progress& progress) const {
  for (const GraphPart& part : index_->parts) {
    const double done = static_cast<double>(part.first()) / index_->table.size();
    if (progress && !progress(done)) throw Interrupted();
    std::ignore = part.adjacency();
  }
}

std::vector<std::string> WordGraph::neighbours(std::string_view word) const {
  const WordTable& table = index_->table;
  std::vector<std::string> words;
  for (const WordId id : probe_neighbours(table, moves(), lexicon().normalise(word), kForward)) {
    words.push_back(table.word(id));
  }
  return words;
}

}  // namespace gladder::ladder
