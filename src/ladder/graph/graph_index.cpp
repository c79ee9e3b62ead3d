#include "graph/graph_index.h"

#include <thread>

#include "graph/moves.h"
#include "job.h"
#include "platform/processes.h"

namespace gladder::ladder {

std::optional<Vertex> GraphPart::find(std::string_view key) const {
  const Vertex vertex = table_.find(key) - first();
  return vertex < size() ? std::optional(vertex) : std::nullopt;
}

std::vector<Vertex> GraphPart::probe(std::string_view key, Direction way) const {
  std::vector<Vertex> vertices = probe_neighbours(table_, moves_, key, way);
  for (Vertex& vertex : vertices) vertex -= first();
  return vertices;
}

void GraphPart::build_once(const Context& context, double done) const {
  while (builder_.exchange(process_id()) == process_id()) {
    if (is_built_) return;
    report_to(context, done);
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  const auto give_way = [](std::atomic<int>* builder) { *builder = 0; };
  const std::unique_ptr<std::atomic<int>, decltype(give_way)> turn(&builder_, give_way);
  if (is_built_) return;
  built_ = build(context, done);
  is_built_ = true;
}

std::unique_ptr<GraphPart::Built> GraphPart::build(const Context& context, double done) const {
  constexpr std::string_view kSubject = "indexing the words";
  Reservation scratch(context.memory);
  LinkList links;
  for (const WordGroup& group : groups_) {
    const Report report = [&] {
      report_to(context, done);
      scratch.resize(links.bytes() + linking_bytes(table_.alphabet, group), kSubject);
    };
    report();
    if (moves_.change) link_changes(table_.alphabet, group, first(), links, report);
    if (moves_.anagram) link_anagrams(table_, group, first(), links, report);
    if (moves_.insert || moves_.remove) link_resizes(table_, group, moves_, first(), links, report);
  }
  scratch.resize(links.bytes(), kSubject);
  Reservation memory(context.memory);
  memory.resize(Adjacency::bytes_for(size(), links), kSubject);
  return std::make_unique<Built>(Built{std::move(memory), Adjacency(size(), links)});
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

bool GraphIndex::are_neighbours(std::string_view from, std::string_view to) const {
  std::vector<std::string> strangers;
  const Letters before = table.alphabet.split(from, strangers);
  return is_one_move(moves, before, table.alphabet.split(to, strangers));
}

WordGraph::WordGraph(Lexicon lexicon, Moves moves)
    : index_(std::make_shared<const GraphIndex>(std::move(lexicon), moves)) {}

const Lexicon& WordGraph::lexicon() const { return index_->lexicon; }

Moves WordGraph::moves() const { return index_->moves; }

void prepare(const WordGraph& graph, const Context& context) {
  const GraphIndex& index = index_of(graph);
  for (const GraphPart& part : index.parts) {
    const double done = static_cast<double>(part.first()) / index.table.size();
    report_to(context, done);
    std::ignore = part.adjacency(context, done);
  }
}

void WordGraph::prepare(const Progress& progress) const {
  ladder::prepare(*this, {.progress = progress});
}

std::vector<std::string> WordGraph::neighbours(std::string_view word) const {
  const WordTable& table = index_->table;
  std::vector<std::string> words;
  for (const WordId id : probe_neighbours(table, moves(), table.key(word), kForward)) {
    words.push_back(table.shown(id));
  }
  return words;
}

}  // namespace gladder::ladder
