#include "gladder/ladder/solve.h"

#include <algorithm>

#include "gladder/error.h"
#include "graph/graph_index.h"
#include "graph/moves.h"
#include "search/layered_graph.h"
#include "search/two_way_search.h"

namespace gladder::ladder {
namespace {

/// One end of a leg. An unlisted word is no vertex, so the search starts from its neighbours.
class LegEnd {
 public:
  LegEnd(const GraphPart& part, const std::string& word, Direction way)
      : vertex_(part.find(word)), way_(way) {
    if (!vertex_) neighbours_ = part.probe(word, way);
  }

  [[nodiscard]] bool is_listed() const { return vertex_.has_value(); }
  [[nodiscard]] std::span<const Vertex> seeds() const {
    return vertex_ ? std::span(&*vertex_, 1) : std::span(neighbours_);
  }
  [[nodiscard]] bool is_isolated(const Adjacency& adjacency) const {
    return vertex_ ? adjacency.degree(*vertex_, way_) == 0 : neighbours_.empty();
  }

 private:
  std::optional<Vertex> vertex_;
  std::vector<Vertex> neighbours_;
  Direction way_;
};

/// Builds a layered graph leg by leg: from the start to each word to pass, and on to the goal.
/// Its words are keys.
class Solver {
 public:
  Solver(const GraphIndex& index, const Constraints& constraints, const Context& context,
         TwoWaySearch& search, LayeredGraph& result)
      : index_(index),
        constraints_(constraints),
        context_(context),
        search_(search),
        result_(result) {
    for (const std::string& word : constraints.avoid) {
      avoided_.push_back(index.table.key(word));
    }
  }

  void run(std::string_view from, std::string_view to) {
    start_ = index_.table.key(from);
    const std::string goal = index_.table.key(to);
    result_.from = index_.table.shown(start_);
    result_.to = index_.table.shown(goal);
    may_end_unlisted_ = constraints_.allow_unlisted_goal || index_.table.withholds(goal);
    if (!admit(start_, true) || !admit(goal, may_end_unlisted_)) return;
    add_node(start_);
    std::string here = start_;
    for (const std::string& typed : constraints_.via) {
      std::string via = index_.table.key(typed);
      if (!admit(via, false) || !add_leg(here, via)) return;
      here = std::move(via);
    }
    if (add_leg(here, goal)) count_from_each_node();
  }

 private:
  bool fail(Obstacle obstacle, std::vector<std::string> culprits) {
    result_.obstacle = obstacle;
    result_.culprits = std::move(culprits);
    result_.nodes.clear();
    result_.layer_starts.clear();
    return false;
  }

  bool admit(const std::string& word, bool may_be_unlisted) {
    if (std::ranges::count(avoided_, word) > 0) return fail(Obstacle::avoided, {word});
    if (may_be_unlisted || index_.table.find(word) != kNoWord) return true;
    // A wrong length is reported before a wrong spelling, since no suggested word would help.
    return check_lengths(start_, word) && fail(Obstacle::unlisted, {word});
  }

  bool check_lengths(const std::string& from, const std::string& to) {
    const Alphabet& alphabet = index_.table.alphabet;
    return can_resize(index_.moves, alphabet.length_of(from), alphabet.length_of(to)) ||
           fail(Obstacle::lengths, {from, to});
  }

  bool add_leg(const std::string& from, const std::string& to) {
    if (from == to) return true;
    if (!check_lengths(from, to)) return false;
    // Two unlisted words can be neighbours, which no search of the list would find.
    if (may_end_unlisted_ && index_.are_neighbours(from, to)) {
      add_node(to);
      link_last_layers_fully();
      return true;
    }
    const GraphPart* part = index_.part_of(from);
    if (part == nullptr) return fail(Obstacle::no_neighbours, {from});

    const Adjacency& adjacency = part->adjacency(context_);
    const LegEnd start(*part, from, kForward);
    const LegEnd goal(*part, to, kBackward);
    std::vector<Vertex> blocked;
    for (const std::string& word : avoided_) {
      if (const std::optional<Vertex> vertex = part->find(word)) blocked.push_back(*vertex);
    }
    if (!search_.run(adjacency, start.seeds(), goal.seeds(), blocked)) {
      if (start.is_isolated(adjacency)) return fail(Obstacle::no_neighbours, {from});
      if (goal.is_isolated(adjacency)) return fail(Obstacle::no_neighbours, {to});
      const bool joined =
          !blocked.empty() && search_.run(adjacency, start.seeds(), goal.seeds(), {});
      return fail(joined ? Obstacle::avoided : Obstacle::separate, {from, to});
    }

    result_.nodes.reserve(result_.nodes.size() + search_.kept_count() + 1);
    result_.links.reserve(result_.links.size() + 2 * search_.kept_count());
    result_.layer_starts.reserve(result_.layer_starts.size() + search_.layer_count() + 1);
    if (!start.is_listed()) {
      add_layer(*part, search_.layer(0));
      link_last_layers_fully();
    }
    for (std::size_t steps = 1; steps < search_.layer_count(); ++steps) {
      add_layer(*part, search_.layer(steps));
      link_last_layers(search_.layer(steps - 1), search_.layer(steps));
    }
    if (!goal.is_listed()) {
      add_node(to);
      link_last_layers_fully();
    }
    return true;
  }

  void add_node(const std::string& key) {
    result_.layer_starts.push_back(result_.nodes.size());
    result_.nodes.push_back({index_.table.shown(key)});
  }

  void add_layer(const GraphPart& part, std::span<Vertex> layer) {
    if (part.is_alphabetical()) {
      std::ranges::sort(layer);
    } else {
      std::ranges::sort(layer, {}, [&](Vertex vertex) { return part.key(vertex); });
    }
    result_.layer_starts.push_back(result_.nodes.size());
    for (const Vertex vertex : layer) result_.nodes.push_back({part.word(vertex)});
  }

  /// Adds a link between the last two layers. A node's links must be added together.
  void link(std::uint32_t from_position, std::uint32_t to_position) {
    std::vector<std::uint32_t>& links = result_.links;
    if (links.size() == UINT32_MAX) throw LimitError("the ladders have more than 2^32 links");
    LayeredGraph::Node& node = result_.nodes[result_.layer_starts.end()[-2] + from_position];
    if (node.end_link == 0) node.first_link = links.size();
    links.push_back(result_.layer_starts.back() + to_position);
    node.end_link = links.size();
  }

  void link_last_layers(std::span<const Vertex> from, std::span<const Vertex> to) {
    // Every node is on some ladder, so a layer of one node links to the whole layer beside it.
    if (from.size() == 1 || to.size() == 1) return link_last_layers_fully();
    search_.for_each_edge(from, to, [&](std::uint32_t i, std::uint32_t j) { link(i, j); });
  }

  void link_last_layers_fully() {
    const std::uint32_t last = result_.layer_starts.back();
    for (std::uint32_t i = 0; i < last - result_.layer_starts.end()[-2]; ++i) {
      for (std::uint32_t j = 0; j < result_.nodes.size() - last; ++j) link(i, j);
    }
  }

  void count_from_each_node() {
    std::vector<LayeredGraph::Node>& nodes = result_.nodes;
    nodes.back().ladders = 1;
    for (auto node = nodes.rbegin() + 1; node != nodes.rend(); ++node) {
      const auto links = std::span(result_.links).first(node->end_link).subspan(node->first_link);
      if (links.size() > 1) std::ranges::sort(links);
      node->ladders = nodes[links.front()].ladders;
      for (const std::uint32_t next : links.subspan(1)) node->ladders += nodes[next].ladders;
    }
  }

  const GraphIndex& index_;
  const Constraints& constraints_;
  const Context& context_;
  TwoWaySearch& search_;
  LayeredGraph& result_;
  std::vector<std::string> avoided_;
  std::string start_;
  bool may_end_unlisted_ = false;
};

}  // namespace

LadderSet solve(const WordGraph& graph, std::string_view from, std::string_view to,
                const Constraints& constraints) {
  // Making a Context would take a good part of a small query's time.
  thread_local const Context usual;
  return solve_within(graph, from, to, constraints, usual);
}

LadderSet solve_within(const WordGraph& graph, std::string_view from, std::string_view to,
                       const Constraints& constraints, const Context& context) {
  // Each thread keeps its working memory for its next query, unless this one throws.
  thread_local std::unique_ptr<TwoWaySearch> spare;
  std::unique_ptr<TwoWaySearch> search =
      spare ? std::move(spare) : std::make_unique<TwoWaySearch>();

  auto result = std::make_shared<LayeredGraph>(graph.lexicon());
  Solver(index_of(graph), constraints, context, *search, *result).run(from, to);
  spare = std::move(search);
  return LadderSet(std::move(result));
}

}  // namespace gladder::ladder
