#include "gladder/ladder/ladder_set.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gladder/error.h"
#include "random.h"
#include "search/layered_graph.h"

namespace gladder::ladder {
namespace {

/// The logarithm of a frequency, as an integer so that sums tie exactly, in whatever order.
std::int64_t commonness(double frequency) {
  constexpr double kRarerThanAny = 1e-50;
  constexpr double kResolution = 1 << 24;
  return std::llround(std::log2(std::max(frequency, kRarerThanAny)) * kResolution);
}

/// `common` may be null.
Ladder best_ladder(const LayeredGraph& graph, const Lexicon* common) {
  const std::vector<LayeredGraph::Node>& nodes = graph.nodes;
  // The common words from here on, and then their commonness.
  std::vector<std::pair<std::size_t, std::int64_t>> scores(nodes.size());
  const auto best_after = [&](std::uint32_t node) {
    return *std::ranges::max_element(graph.successors(node), {},
                                     [&](std::uint32_t next) { return scores[next]; });
  };
  for (std::uint32_t node = nodes.size() - 1; node-- > 0;) {
    const std::string& word = nodes[node].word;
    scores[node] = scores[best_after(node)];
    scores[node].first += common != nullptr && common->contains(word) ? 1 : 0;
    scores[node].second += commonness(graph.lexicon.frequency(word));
  }
  Ladder ladder = {graph.from};
  for (std::uint32_t node = 0; node + 1 < nodes.size();) {
    node = best_after(node);
    ladder.push_back(nodes[node].word);
  }
  return ladder;
}

}  // namespace

const Lexicon& LadderSet::lexicon() const { return graph_->lexicon; }

const std::string& LadderSet::from() const { return graph_->from; }

const std::string& LadderSet::to() const { return graph_->to; }

Obstacle LadderSet::obstacle() const { return graph_->obstacle; }

std::optional<std::size_t> LadderSet::steps() const {
  return empty() ? std::nullopt : std::optional(graph_->layer_starts.size() - 1);
}

BigInt LadderSet::count() const { return empty() ? 0 : graph_->nodes.front().ladders; }

LadderSet::Iterator LadderSet::begin() const {
  Iterator iterator;
  if (empty()) return iterator;
  iterator.graph_ = graph_;
  iterator.links_.resize(*steps());
  iterator.ladder_.resize(*steps() + 1);
  iterator.descend_from(0, 0);
  return iterator;
}

void LadderSet::Iterator::descend_from(std::size_t step, std::uint32_t node) {
  for (;; ++step) {
    ladder_[step] = graph_->nodes[node].word;
    if (step == links_.size()) return;
    links_[step] = graph_->nodes[node].first_link;
    node = graph_->links[links_[step]];
  }
}

LadderSet::Iterator& LadderSet::Iterator::operator++() {
  for (std::size_t step = links_.size(); step-- > 0;) {
    const std::uint32_t node = step == 0 ? 0 : graph_->links[links_[step - 1]];
    if (++links_[step] == graph_->nodes[node].end_link) continue;
    descend_from(step + 1, graph_->links[links_[step]]);
    return *this;
  }
  ladder_.clear();
  return *this;
}

Ladder LadderSet::at(const BigInt& rank) const {
  if (rank < 0 || rank >= count()) {
    throw InputError(fmt::format("no ladder has rank {}: there are {}, ranked from 0",
                                 rank.to_string(), count().to_string()));
  }
  Ladder ladder = {from()};
  BigInt to_pass = rank;
  for (std::uint32_t node = 0; node + 1 < graph_->nodes.size();) {
    for (const std::uint32_t next : graph_->successors(node)) {
      node = next;
      if (to_pass < graph_->nodes[next].ladders) break;
      to_pass -= graph_->nodes[next].ladders;
    }
    ladder.push_back(graph_->nodes[node].word);
  }
  return ladder;
}

std::optional<BigInt> LadderSet::rank_of(const Ladder& ladder) const {
  if (empty() || ladder.size() != *steps() + 1) return std::nullopt;
  if (graph_->lexicon.normalise(ladder.front()) != from()) return std::nullopt;
  BigInt rank;
  std::uint32_t node = 0;
  for (const std::string& typed : std::span(ladder).subspan(1)) {
    const std::string word = graph_->lexicon.normalise(typed);
    const std::span<const std::uint32_t> choices = graph_->successors(node);
    auto next = choices.begin();
    for (; next != choices.end() && graph_->nodes[*next].word != word; ++next) {
      rank += graph_->nodes[*next].ladders;
    }
    if (next == choices.end()) return std::nullopt;
    node = *next;
  }
  return rank;
}

std::vector<Ladder> LadderSet::sample(std::size_t draws, std::uint64_t seed) const {
  Random random(seed);
  std::vector<Ladder> ladders;
  while (!empty() && ladders.size() < draws) ladders.push_back(at(random.below(count())));
  return ladders;
}

Ladder LadderSet::best() const {
  if (empty()) throw InputError("there is no ladder: " + explanation());
  return best_ladder(*graph_, nullptr);
}

Ladder LadderSet::best_with(const Lexicon& common) const {
  return empty() ? best() : best_ladder(*graph_, &common);
}

std::optional<std::string> LadderSet::hint() const {
  return steps() > 0 ? std::optional(best()[1]) : std::nullopt;
}

std::optional<std::string> LadderSet::hint_with(const Lexicon& common) const {
  return steps() > 0 ? std::optional(best_with(common)[1]) : std::nullopt;
}

Record LadderSet::fields() const {
  return {
      {"from", from()}, {"to", to()}, {"steps", steps()}, {"count", count()}, {"length", length()}};
}

std::vector<std::string> LadderSet::required_words() const {
  const std::vector<std::uint32_t>& starts = graph_->layer_starts;
  std::vector<std::string> words;
  for (std::size_t layer = 1; layer + 1 < starts.size(); ++layer) {
    if (starts[layer + 1] == starts[layer] + 1) words.push_back(graph_->nodes[starts[layer]].word);
  }
  return words;
}

std::vector<std::vector<LadderSet::Node>> LadderSet::layers() const {
  const std::vector<std::uint32_t>& starts = graph_->layer_starts;
  std::vector<std::vector<Node>> layers(starts.size());
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    const std::size_t end = layer + 1 < starts.size() ? starts[layer + 1] : graph_->nodes.size();
    for (std::uint32_t node = starts[layer]; node < end; ++node) {
      Node& copy = layers[layer].emplace_back(Node{graph_->nodes[node].word, {}});
      for (const std::uint32_t next : graph_->successors(node)) copy.next.push_back(next - end);
    }
  }
  return layers;
}

}  // namespace gladder::ladder
